import {
  type Command,
  type Description,
  type FullDriver,
  type Socket,
  type SocketEvents,
  type Topology,
} from '@relatch/core';
import { isRedirection } from './causes';
import { UrlConnector, type TlsOptions } from './url-connect';
import { parseUrl } from './url-parse';

/** How long a connection that is being made is safe from "reconnect now", which it is the answer to. */
const TIME_TO_CONNECT_MS = 1000;

interface Session<D> {
  readonly driver: D;
  readonly startedAt: number;
  readonly closer: AbortController;
}

/** A connection of the library's own. It connects on first use, and the core's resends do the reconnecting. */
export class UrlDriver implements FullDriver {
  readonly keyPrefix = '';
  isClosed = false;
  readonly #connector: UrlConnector;
  #current: Session<FullDriver> | undefined;
  #next: Session<Promise<FullDriver>> | undefined;
  #isCluster = false;
  #onBreak: (() => void) | undefined;

  constructor(url: string, tls?: TlsOptions) {
    this.#connector = new UrlConnector(parseUrl(url), tls);
  }

  get topology(): Topology {
    return this.#isCluster ? 'cluster' : 'address';
  }

  async send(command: Command): Promise<unknown> {
    const wasCluster = this.#isCluster;
    const current = this.#current?.driver;
    const driver = current?.isClosed === false ? current : await this.#connect(command.key);
    try {
      if (wasCluster === this.#isCluster) return await driver.send(command);
    } catch (failure) {
      if (wasCluster || !isRedirection(failure)) throw failure;
      if (!this.#isCluster) this.#dropCurrent();
      this.#isCluster = true;
    }
    throw new Error('the server is a cluster, so the command has to be built again');
  }

  masterOf(key: string): string {
    return this.#current?.driver.masterOf(key) ?? '';
  }

  masters(): string[] {
    return this.#current?.driver.masters() ?? [''];
  }

  /** Replaces a connection that is older than `silentSince`, so `Infinity` means "reconnect now". */
  refresh(key: string, silentSince = -Infinity): void {
    if (this.isClosed) return;
    this.#current?.driver.refresh(key);
    const overdue = silentSince === Infinity ? performance.now() - TIME_TO_CONNECT_MS : silentSince;
    if (this.#next && this.#next.startedAt < overdue) this.#dropNext();
    // Only a new connection can tell more than a silent one. One that was made since then deserves its own time.
    if (!this.#current || this.#current.startedAt >= silentSince) return;
    // The URL's node may be the one that is down, so the other nodes stay in use until it answers.
    if (this.#isCluster) this.#connect(key).catch(() => {});
    else this.#dropCurrent();
  }

  open(master: string, events: SocketEvents): Promise<Socket> {
    return this.#current?.driver.open(master, events) ?? this.#connector.open(events);
  }

  describe(): Description {
    return this.#connector.describe(this.#isCluster ? this.masters() : undefined);
  }

  onBreak(listener: () => void): void {
    this.#onBreak = listener;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.#onBreak = undefined;
    this.#dropNext();
    this.#dropCurrent();
  }

  #connect(key: string): Promise<FullDriver> {
    if (this.isClosed) return Promise.reject(new Error('The lock client is closed'));
    if (!this.#next) {
      const session = { startedAt: performance.now(), closer: new AbortController() };
      this.#next = { ...session, driver: this.#establish(key, session) };
    }
    return this.#next.driver;
  }

  async #establish(key: string, { startedAt, closer }: Omit<Session<unknown>, 'driver'>): Promise<FullDriver> {
    try {
      const driver = await this.#connector.connect(key, this.#isCluster, closer.signal);
      closer.signal.throwIfAborted();
      this.#dropCurrent();
      driver.onBreak(() => this.#onBreak?.());
      this.#current = { driver, startedAt, closer };
      this.#isCluster = driver.topology === 'cluster';
      return driver;
    } catch (failure) {
      const cause: unknown = closer.signal.reason ?? failure;
      closer.abort();
      throw cause;
    } finally {
      if (this.#next?.closer === closer) this.#next = undefined;
    }
  }

  #dropCurrent(): void {
    if (!this.#current) return;
    this.#current.closer.abort();
    this.#current = undefined;
    this.#onBreak?.();
  }

  #dropNext(): void {
    this.#next?.closer.abort(new Error('no reply while connecting'));
    this.#next = undefined;
  }
}
