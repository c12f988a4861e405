import type { AcquireRequest, LockInfo, LockRef, LockTraits } from '../lock-store';
import type { Invocation } from '../script';

export const LOCK_CHANNEL = 'redisson_lock__channel:';

/**
 * A kind of lock is its keys and scripts. Waiting, renewal and ownership are the same for all. A holder id is never
 * used for a second hold, which is what makes each script safe to repeat.
 */
export interface Kind extends LockTraits {
  family(parameters: LockRef['parameters']): string;
  /** How `inspect` shows a lock of this kind. */
  readonly shownAs: readonly LockInfo['kind'][];
  /** Where a change that may let a waiter in is announced. */
  channel(key: string, isCluster: boolean): string;
  /** For a kind whose holder ids are not plain `<client id>:<number>`. */
  holderIdFrom?(plain: string): string;

  /** Result: 1, `{ 'granted', token }` if the kind has tokens, or `{ 'busy', retry_ms, topic }`. */
  acquire(lock: LockRef, holderId: string, request: AcquireRequest): Invocation;
  /** Result: 1 if there was a holder, else 0. */
  force(lock: LockRef, receiptKey: string, channel: string): Invocation;
  /** Result: the number that `LockStore.measure` gives. */
  measure(lock: LockRef): Invocation;
}

/** A kind that has holders, which is any but the latch. */
export interface HeldKind extends Kind {
  /** Result: 1 or `{ 'gone' }`. */
  renew(lock: LockRef, holderId: string, count: number, leaseMs: number): Invocation;
  /** Also gives up a place in the queue. Result: the clients told, or `{ 'gone' }`. */
  release(lock: LockRef, holderId: string, channel: string, isQuiet: boolean): Invocation;
  /** Result: `{ 'granted', token }` or `{ 'gone' }`. */
  fence?(lock: LockRef, holderId: string): Invocation;
}
