import { quote } from './text';

/** Tells the library's errors apart, and stays the same from release to release. */
export type LockErrorCode =
  | 'LOCK_TIMEOUT'
  | 'LOCK_NOT_HELD'
  | 'LOCK_LOST'
  | 'LOCK_REENTRY'
  | 'LOCK_DEADLOCK'
  | 'KEY_CONFLICT'
  | 'REDIS_UNAVAILABLE'
  | 'NOT_REPLICATED'
  | 'CLIENT_CLOSED';

/** The base of every error about a lock. Bad arguments are a `TypeError` or a `RangeError` instead. */
export abstract class LockError extends Error {
  abstract readonly code: LockErrorCode;
  /** The name that was given to `getLock`, without prefixes. */
  readonly lockName: string;

  constructor(lockName: string, problem: string, cause?: unknown) {
    super(`Lock ${quote(lockName)}: ${problem}`, cause === undefined ? undefined : { cause });
    this.lockName = lockName;
  }
}

/** The lock was still busy at `waitMs`. */
export class LockTimeoutError extends LockError {
  override readonly name = 'LockTimeoutError';
  readonly code = 'LOCK_TIMEOUT';

  constructor(lockName: string, waitMs: number, advice = 'Try again later, or raise waitMs.', rival = '') {
    super(lockName, `gave up waiting after ${waitMs} ms. ${rival && `${rival} `}${advice}`);
  }
}

/** `unlock()` was called by a task that does not hold the lock. Nothing was released. */
export class LockNotHeldError extends LockError {
  override readonly name = 'LockNotHeldError';
  readonly code = 'LOCK_NOT_HELD';

  constructor(lockName: string, hint = '') {
    const advice = 'Unlock in the task that awaited lock(), or keep the Hold that it returned and call hold.release().';
    super(lockName, `this task does not hold it, or its last attempt failed. ${hint && `${hint} `}${advice}`);
  }
}

/** The lock ended while it was held, so somebody else may have it. */
export class LockLostError extends LockError {
  override readonly name = 'LockLostError';
  readonly code = 'LOCK_LOST';

  constructor(lockName: string, reason: string, cause?: unknown) {
    super(
      lockName,
      `it was lost, because ${reason}. Stop the work that it guarded, and check what was done before you lock again.`,
      cause,
    );
  }
}

/** The task asked for a lock that its own hold would block for ever, or to transfer one that it has re-entered. */
export class LockReentryError extends LockError {
  override readonly name = 'LockReentryError';
  readonly code = 'LOCK_REENTRY';
}

/** The task waits for a lock whose holder waits, directly or through others, for a lock that the task holds. */
export class LockDeadlockError extends LockError {
  override readonly name = 'LockDeadlockError';
  readonly code = 'LOCK_DEADLOCK';

  constructor(lockName: string, cycle: string) {
    const advice =
      'Release what this task holds and try again. To prevent it, nest locks in one order, or use getMultiLock(), and take permits in one call.';
    super(lockName, `waiting for it is a deadlock: ${cycle}. ${advice}`);
  }
}

/** The key holds something other than a lock of the kind asked for. It was not changed. */
export class KeyConflictError extends LockError {
  override readonly name = 'KeyConflictError';
  readonly code = 'KEY_CONFLICT';

  constructor(lockName: string, found: string) {
    super(lockName, `its key holds ${found}, and was left alone. Use another name, or set keyPrefix.`);
  }
}

/** Redis did not answer in time, or refused the command. This says nothing about who holds the lock. */
export class RedisUnavailableError extends LockError {
  override readonly name = 'RedisUnavailableError';
  readonly code = 'REDIS_UNAVAILABLE';
}

/** Too few replicas confirmed a write, so a failover could undo it. */
export class NotReplicatedError extends LockError {
  override readonly name = 'NotReplicatedError';
  readonly code = 'NOT_REPLICATED';
}

/** The lock client has been shut down. */
export class ClientClosedError extends LockError {
  override readonly name = 'ClientClosedError';
  readonly code = 'CLIENT_CLOSED';

  constructor(lockName: string) {
    super(lockName, 'its client has been shut down, so it takes no new calls.');
  }
}

const CLASSES = {
  LockError,
  LockTimeoutError,
  LockNotHeldError,
  LockLostError,
  LockReentryError,
  LockDeadlockError,
  KeyConflictError,
  RedisUnavailableError,
  NotReplicatedError,
  ClientClosedError,
};

// A bundler may put several copies of the library in one process, so `instanceof` looks for a symbol that they share.
for (const [name, type] of Object.entries(CLASSES)) {
  const brand = Symbol.for(`relatch.${name}`);
  Object.defineProperty(type.prototype, brand, { value: true });
  Object.defineProperty(type, Symbol.hasInstance, {
    value(this: unknown, value: unknown): boolean {
      // An application's subclass inherits this method, and must match only its own instances.
      return this === type ? brand in Object(value) : Function.prototype[Symbol.hasInstance].call(this, value);
    },
  });
}
