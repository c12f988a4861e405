import type { Command, Driver, FullDriver, Sentinels, Socket, SocketEvents, Topology } from '../base/driver';
import { FinalFailure } from './failures';

/** A driver as the transport sees it, with a default for each member that it leaves out. */
export class Port implements FullDriver {
  readonly keyPrefix: string;
  /** Whether there can be connections of the library's own. */
  readonly canOpen: boolean;
  /** Whether the application's connection may break, or send a command again, without a sign. */
  readonly hidesBreaks: boolean;
  readonly #driver: Driver;

  constructor(driver: Driver) {
    this.#driver = driver;
    this.keyPrefix = driver.keyPrefix ?? '';
    this.canOpen = driver.open !== undefined;
    this.hidesBreaks = driver.onBreak === undefined;
  }

  /** A URL's driver knows it only once it has connected. */
  get topology(): Topology {
    return this.#driver.topology ?? 'address';
  }

  get isClosed(): boolean {
    return this.#driver.isClosed ?? false;
  }

  get sentinels(): Sentinels | undefined {
    return this.#driver.sentinels;
  }

  /** A native promise passes as it is. Anything else must not throw in the transport. */
  send(command: Command): Promise<unknown> {
    return Promise.resolve(this.#driver.send(command));
  }

  masterOf(key: string): string {
    return this.#driver.masterOf?.(key) ?? '';
  }

  masters(): string[] {
    return this.#driver.masters?.() ?? [''];
  }

  refresh(key: string, silentSince?: number): void {
    this.#driver.refresh?.(key, silentSince);
  }

  async open(master: string, events: SocketEvents): Promise<Socket> {
    if (!this.#driver.open) throw new FinalFailure('its driver cannot open a connection');
    return this.#driver.open(master, events);
  }

  onBreak(listener: () => void): void {
    this.#driver.onBreak?.(listener);
  }

  async close(): Promise<void> {
    await this.#driver.close?.();
  }
}
