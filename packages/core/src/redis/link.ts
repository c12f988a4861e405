import type { Driver, Socket } from '../port';
import type { Settings } from '../settings';
import { afterSilence } from '../support/time';

interface LinkListener {
  onMessage?(channel: string, message: string): void;
  onClose?(cause: unknown): void;
}

/** A connection of the library's own to one master. It opens at once, and is over at its first fault or silence. */
export class Link {
  readonly #closer = new AbortController();
  readonly #socket: Promise<Socket>;
  readonly #pending = new Set<(cause: unknown) => void>();
  readonly #silenceMs: number;
  readonly #listener: LinkListener;

  constructor(driver: Driver, settings: Settings, master: string, listener: LinkListener = {}) {
    // A third, so that a dead master leaves time to find the next one before the caller is told.
    this.#silenceMs = settings.commandTimeoutMs / 3;
    this.#listener = listener;
    this.#socket = driver.open(master, {
      signal: this.#closer.signal,
      onMessage: (channel, message) => listener.onMessage?.(channel, message),
      onClose: (cause) => this.close(cause),
    });
    this.#socket.catch((cause: unknown) => this.close(cause));
  }

  get isClosed(): boolean {
    return this.#closer.signal.aborted;
  }

  /** `blocksMs` is how long the server may rightly hold the answer back. */
  send(words: string[], blocksMs = 0): Promise<unknown> {
    return this.use((socket) => socket.send(words), blocksMs);
  }

  use(command: (socket: Socket) => Promise<unknown>, blocksMs = 0): Promise<unknown> {
    if (this.isClosed) return Promise.reject(this.#closer.signal.reason);
    return new Promise((resolve, reject) => {
      const stopTimer = afterSilence(this.#silenceMs + blocksMs, () => this.close(new Error('no reply')));
      const settle = (how: (outcome: unknown) => void) => (outcome: unknown) => {
        stopTimer();
        this.#pending.delete(fail);
        how(outcome);
      };
      const fail = settle(reject);
      this.#pending.add(fail);
      this.#socket.then(command).then(settle(resolve), fail);
    });
  }

  close(cause: unknown = new Error('The connection was closed')): void {
    if (this.isClosed) return;
    this.#closer.abort(cause);
    for (const fail of this.#pending) fail(cause);
    this.#listener.onClose?.(cause);
  }
}
