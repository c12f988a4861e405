import type { Clock } from '../base/clock';
import type { Socket, SocketEvents } from '../base/driver';
import type { Settings } from '../base/options';
import type { Port } from './port';
import { type SilenceTimer, SilenceTimers } from './silence';

/** Below this, a slow network could pass for a dead connection. */
const LEAST_PATIENCE_MS = 500;
/** Opening takes several round trips. Each one that is given up doubles the time of the next, up to this. */
const MOST_OPENING_MS = 4000;

interface ConnectionListener {
  onMessage?(channel: string, message: string): void;
  /** Called once, unless the owner closed it. */
  onBreak?(cause: unknown): void;
}

/** Opens the library's own connections, and says how long any connection may be silent before it is given up. */
export class Connector {
  readonly #timers: SilenceTimers;
  readonly #patienceMs: number;
  readonly #mostPatienceMs: number;
  /** By address: the time for opening, while the last try was given up. */
  readonly #openingMs = new Map<string, number>();
  #slowness: { readonly patienceMs: number; readonly until: number } | undefined;

  constructor(
    private readonly driver: Port,
    { commandTimeoutMs, watchdogTimeoutMs }: Settings,
    readonly clock: Clock,
  ) {
    this.#timers = new SilenceTimers(clock, false);
    this.#mostPatienceMs = commandTimeoutMs;
    // It must leave time for another connection to answer, before the caller is told or a lease ends.
    this.#patienceMs = Math.min(commandTimeoutMs / 3, Math.max(LEAST_PATIENCE_MS, watchdogTimeoutMs / 6));
  }

  connect(master: string, listener: ConnectionListener = {}): Connection {
    return new Connection(master, (events) => this.driver.open(master, events), this, listener);
  }

  /** `blocksMs` is how long the server may rightly hold the answer back. */
  timeAnswer(blocksMs: number, onSilence: () => void, now = this.clock.now()): SilenceTimer {
    if (this.#slowness && now > this.#slowness.until) this.#slowness = undefined;
    return this.#timers.start((this.#slowness?.patienceMs ?? this.#patienceMs) + blocksMs, onSilence, now);
  }

  /** A server that is only slow must not be given up again and again, so a late answer buys it time. */
  noteAnswer(silentMs: number): void {
    if (silentMs < this.#patienceMs || silentMs > this.#mostPatienceMs) return;
    const patienceMs = Math.min(this.#mostPatienceMs, 2 * silentMs);
    this.#slowness = { patienceMs, until: this.clock.now() + 2 * patienceMs };
  }

  /** How much longer than an answer it may take to open a connection to `address`. */
  openingGraceMs(address: string): number {
    return Math.max(0, (this.#openingMs.get(address) ?? 0) - this.#patienceMs);
  }

  noteOpening(address: string, outcome: 'done' | 'silent'): void {
    if (outcome === 'done') return void this.#openingMs.delete(address);
    this.#openingMs.set(address, Math.min(MOST_OPENING_MS, 2 * (this.#openingMs.get(address) ?? this.#patienceMs)));
  }

  close(): void {
    this.#timers.scheduler.stop();
  }
}

/** A connection of the library's own. It opens at once, and is over at its first fault or silence. */
export class Connection {
  readonly openedAt: number;
  readonly #closer = new AbortController();
  readonly #socket: Promise<Socket>;
  /** Set once it is open, and has been given every command that was waiting for that. */
  #readySocket: Socket | undefined;
  #unsent = 0;
  #hasAnswered = false;
  #wasHungUpOn = false;
  readonly #pending = new Set<(cause: unknown) => void>();

  constructor(
    private readonly address: string,
    open: (events: SocketEvents) => Promise<Socket>,
    private readonly connector: Connector,
    private readonly listener: ConnectionListener = {},
  ) {
    this.openedAt = connector.clock.now();
    this.#socket = open({
      signal: this.#closer.signal,
      onMessage: (channel, message) => listener.onMessage?.(channel, message),
      onClose: this.#onHangUp,
    });
    this.#socket.catch(this.#break);
  }

  get isClosed(): boolean {
    return this.#closer.signal.aborted;
  }

  /** Whether the other end closed it, rather than its owner or a silence. */
  get wasHungUpOn(): boolean {
    return this.#wasHungUpOn;
  }

  get isIdle(): boolean {
    return this.#pending.size === 0;
  }

  /** `blocksMs` is how long the server may rightly hold the answer back. */
  send(words: string[], blocksMs = 0): Promise<unknown> {
    return this.use((socket) => socket.send(words), blocksMs);
  }

  use(command: (socket: Socket) => Promise<unknown>, blocksMs = 0): Promise<unknown> {
    if (this.isClosed) return Promise.reject(this.#closer.signal.reason);
    return new Promise((resolve, reject) => {
      const graceMs = this.#hasAnswered ? 0 : this.connector.openingGraceMs(this.address);
      const silence = this.connector.timeAnswer(blocksMs + graceMs, this.#onSilence);
      const settle = (how: (outcome: unknown) => void) => (outcome: unknown) => {
        silence.stop();
        this.#pending.delete(fail);
        how(outcome);
      };
      const fail = settle(reject);
      this.#pending.add(fail);
      const succeed = settle((reply) => {
        if (!this.#hasAnswered && !this.isClosed) this.connector.noteOpening(this.address, 'done');
        this.#hasAnswered = true;
        resolve(reply);
      });
      this.#write(command).then(succeed, fail);
    });
  }

  throwIfClosed(): void {
    this.#closer.signal.throwIfAborted();
  }

  close(cause: unknown = new Error('The connection was closed')): void {
    if (this.isClosed) return;
    this.#closer.abort(cause);
    for (const fail of this.#pending) fail(cause);
  }

  #write(command: (socket: Socket) => Promise<unknown>): Promise<unknown> {
    try {
      if (this.#readySocket) return command(this.#readySocket);
    } catch (failure) {
      return Promise.reject(failure);
    }
    this.#unsent++;
    return this.#socket.then((socket) => {
      if (--this.#unsent === 0) this.#readySocket = socket;
      return command(socket);
    });
  }

  readonly #onSilence = (): void => {
    if (!this.#hasAnswered) this.connector.noteOpening(this.address, 'silent');
    this.#break(new Error('no reply'));
  };

  readonly #onHangUp = (cause: unknown): void => {
    this.#wasHungUpOn ||= !this.isClosed;
    this.#break(cause);
  };

  readonly #break = (cause: unknown): void => {
    if (this.isClosed) return;
    this.close(cause);
    this.listener.onBreak?.(cause);
  };
}
