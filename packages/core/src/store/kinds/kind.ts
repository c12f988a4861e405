import type { AcquireRequest, LockInfo, LockRef, LockTraits } from '../lock-store';
import type { Invocation } from '../script';

export const LOCK_CHANNEL = 'redisson_lock__channel:';

/** Where an attempt stands in the queue. */
export interface Standing {
  /** For `await_turn`; `''` if it wants no place. */
  readonly request: string;
  /** The ticket in its previous answer. */
  readonly ticket: number | undefined;
}

/**
 * A kind of lock is its keys and scripts. Waiting, renewal and ownership are the same for all. A holder id is never
 * asked for again after its release, which is what makes each script safe to repeat.
 */
export interface Kind extends LockTraits {
  readonly family: string;
  /** How `inspect` shows a lock of this kind. */
  readonly shownAs: readonly LockInfo['kind'][];
  /** Where a change that may let a waiter in is announced. */
  channel(key: string, isCluster: boolean): string;
  /** For a kind whose holder ids are not plain `<client id>:<number>`. */
  holderIdFrom?(plain: string, hasLabel: boolean): string;
  /** The `type` that its Lua gives the queue. `undefined` if its waiters need no places. */
  readonly placeType?: string;
  /** Whether the queue's reservation lacks something that a holder must have. */
  needsConfirming?(lock: LockRef): boolean;

  /** Result: 1, `{ 'granted', token }` if the kind has tokens, or `{ 'busy', retry_ms, ticket, ahead }`. */
  acquire(lock: LockRef, holderId: string, request: AcquireRequest, standing: Standing): Invocation;
  /** Result: 1 if there was a holder, else 0. */
  force(lock: LockRef, receiptKey: string, channel: string): Invocation;
  /** Result: the number that `LockStore.measure` gives. */
  measure(lock: LockRef): Invocation;
}

/** A kind that has holders, which is any but the latch. */
export interface HeldKind extends Kind {
  /** Result: 1 or `{ 'gone' }`. */
  renew(lock: LockRef, holderId: string, count: number, leaseMs: number): Invocation;
  /** Also gives up `place`, unless that is `''`. Result: 1 or `{ 'gone' }`. */
  release(lock: LockRef, holderId: string, channel: string, place: string): Invocation;
  /**
   * Puts `to` in the place of `from`, with exactly that lease, and wakes the waiters, who may be counting on a longer one.
   * If `to` is there already, it only lengthens. Result: 1 or `{ 'gone' }`.
   */
  move(lock: LockRef, from: string, to: string, leaseMs: number, channel: string): Invocation;
  /** Result: `{ 'granted', token }` or `{ 'gone' }`. */
  fence?(lock: LockRef, holderId: string): Invocation;
}
