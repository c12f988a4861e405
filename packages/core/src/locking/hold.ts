/** One successful `lock()`. Release it with `release()`, `unlock()` or `await using`. */
export interface Hold extends AsyncDisposable {
  /** Aborts with a `LockLostError` when the lock is lost, and never on a normal release. */
  readonly signal: AbortSignal;
  /** Whether the lock is still held. It is read from the clock, so it is right before any timer has run. */
  readonly isValid: boolean;
  /** Works from any task. It rejects with `LOCK_LOST` if the lock was lost; a second call does nothing. */
  release(): Promise<void>;
  /** Runs `fn` as the holder, for example from a timer or an event callback. */
  run<T>(fn: () => T): T;
  /** Makes the lease last at least `ms` from now, within `maxHoldMs`. Rejects with `LOCK_LOST` if the hold has ended. */
  extend(ms: number): Promise<void>;
  /** Ends this hold, and resolves with a ticket for `adopt()` in any process. The lock stays taken for `leaseMs`. */
  transfer(options: { leaseMs: number }): Promise<string>;
}

/** A hold of a fenced lock. */
export interface FencedHold extends Hold {
  /** Greater than that of every earlier holder. Pass it to a store that refuses smaller ones. */
  readonly token: number;
}

/** A hold of a simple lock. */
export interface SimpleHold extends Hold {
  /** The value of the key: the `id` that was passed, or a generated one. */
  readonly id: string;
}
