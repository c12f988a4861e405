/** Options of `createLockClient`. */
export interface LockClientOptions {
  /** The `waitMs` of a call that has none. A `try…` call still waits 0, and a leader without limit. Default `Infinity`. */
  waitMs?: number;
  /** The `maxHoldMs` of a call that has neither that nor a `leaseMs`. A leader has no limit. Default `Infinity`. */
  maxHoldMs?: number;
  /** Lease of a hold that has no `leaseMs`; it is renewed every third of this. Default 30,000. */
  watchdogTimeoutMs?: number;
  /** For how long a thread renews holds while the event loop is blocked. 0 turns the thread off. Default 300,000. */
  maxBlockMs?: number;
  /** Put before every name, after the Redis client's own prefix. Default `''`. */
  keyPrefix?: string;
  /** How long Redis may stay silent, resends included, before `REDIS_UNAVAILABLE`. Default 10,000. */
  commandTimeoutMs?: number;
  /** How many replicas must have a grant. The default, `'auto'`, is every replica that is in sync. */
  replicas?: number | 'auto';
  /** How long to wait for those replicas. Default 1,000. */
  replicaTimeoutMs?: number;
  /** `'poll'` waits by jittered back-off and opens no subscription. Default `'pubsub'`. */
  wakeUp?: 'pubsub' | 'poll';
}

/** Client options, checked and with defaults filled in. */
export type Settings = Readonly<Required<LockClientOptions>>;

/** Options of every call that may wait. */
export interface WaitOptions {
  /** How long to wait, from 0 to `Infinity`. By default the client's `waitMs`, and 0 for the `try…` calls. */
  waitMs?: number | undefined;
  /** Ends the wait at once, with the signal's reason. It has no effect on a lock already taken. */
  signal?: AbortSignal | undefined;
}

/** Options of every call that takes a lock. */
export interface AcquireOptions extends WaitOptions {
  /** A fixed lease that is not renewed. */
  leaseMs?: number | undefined;
  /** The lock is renewed up to this age and then lost, so that a stuck job cannot keep it. */
  maxHoldMs?: number | undefined;
  /** The lock stays in Redis until it is this old, even after its release or the process's end. Up to ten years. */
  minHoldMs?: number | undefined;
  /** Says who holds it or why, to `inspect()`, the command and a rival's `LOCK_TIMEOUT`. Up to 1,024 bytes. */
  label?: string | undefined;
}

/** Acquire options, checked and with `waitMs` decided. */
export interface CheckedOptions extends Readonly<AcquireOptions> {
  readonly waitMs: number;
  /** Set if the lock is to be taken over, and not asked for. */
  readonly adopts?: Transferred;
  /** Set for a multi-lock's tries, after which the call may go on. So it is no event that one finds its lock busy. */
  readonly isTentative?: boolean;
}

/** A lock that its holder has left for another to adopt. */
export interface Transferred {
  /** What it is held as meanwhile. */
  readonly holderId: string;
  readonly leaseMs: number;
}
