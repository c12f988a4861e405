import type { LockError } from '../errors';
import { now } from '../support/time';
import type { Operation, Procedure } from './script';

/** One operation on its way to Redis and back. */
export class Request implements Operation {
  readonly procedure: Procedure;
  readonly keys: readonly string[];
  readonly args: readonly string[];
  /** The procedure's result. It rejects only with a {@link LockError}. */
  readonly reply: Promise<unknown>;
  readonly madeAt = now();
  /** No later than the moment at which the try that was answered left this process. */
  sentAt = this.madeAt;
  /** Whether the server may have run it more than once, or may yet. */
  wasResent = false;
  /** What last went wrong, while it is being tried again. */
  lastFailure: unknown;
  /** Whether the Redis client has a copy that it has yet to answer or give up. */
  isInFlight = false;
  isSettled = false;
  /** Called if that copy comes to an end after the request failed or was cancelled. */
  onLateReply: (() => void) | undefined;
  #resolve!: (result: unknown) => void;
  #reject!: (error: LockError) => void;

  constructor(
    readonly lockName: string,
    operation: Operation,
    /** Whether a write counts only once replicas have it. */
    readonly isDurable: boolean,
  ) {
    this.procedure = operation.procedure;
    this.keys = operation.keys;
    this.args = operation.args;
    this.reply = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
  }

  get key(): string {
    return this.keys[0] ?? '';
  }

  succeed(result: unknown): void {
    if (this.isSettled) return this.onLateReply?.();
    this.isSettled = true;
    this.#resolve(result);
  }

  /** Ends the resending, and resolves `reply` with `undefined` if it is still open. */
  cancel(): void {
    this.isSettled = true;
    this.#resolve(undefined);
  }

  fail(error: LockError): void {
    this.isSettled = true;
    this.#reject(error);
  }
}
