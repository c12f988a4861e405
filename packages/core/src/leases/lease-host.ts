import type { Clock } from '../base/clock';
import type { Scheduler } from '../base/scheduler';
import type { Granted, LockRef, LockStore } from '../store/lock-store';
import type { Backlog } from './backlog';
import type { Recheck } from './recheck';
import type { Standby } from './standby';

/** The tasks of this client that are waiting for one lock. */
export interface LocalWaiters {
  /** Returns whether one of them has taken it. */
  pass(grant: Granted): boolean;
  /** Whether the first could take the lock out of turn, after a quiet release. */
  readonly canSkipQueue: boolean;
  /** Has it ask at once. `onMiss` is called if that does not get it the lock. */
  skipQueue(sliceEndsAt: number, onMiss: () => void): void;
  /** Sends a release, by calling `send`. */
  release<Result>(send: () => Result): Result;
  wake(): void;
}

/** What a lease needs from its client. */
export interface LeaseHost<Lease> {
  readonly store: LockStore;
  readonly clock: Clock;
  readonly scheduler: Scheduler;
  readonly watchdogTimeoutMs: number;
  readonly standby: Standby | undefined;
  readonly renewals: Backlog<Lease>;
  readonly rechecks: Backlog<Recheck>;
  waitersOf(lock: LockRef): LocalWaiters | undefined;
  /** It is lost, or its release has been answered. */
  onEnd(lease: Lease, isLost: boolean): void;
}
