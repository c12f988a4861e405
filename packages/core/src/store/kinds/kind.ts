import type { Topology } from '../../base/driver';
import type { KindName } from '../../base/events';
import type { AcquireRequest, LockInfo, LockParameters, LockRef, LockTraits, Move } from '../lock-store';
import type { Invocation } from '../script';

export const LOCK_CHANNEL = 'redisson_lock__channel:';

/** The Redis store's {@link LockRef}, whose traits are its whole kind. */
export class RedisLock<K extends Kind = Kind> implements LockRef {
  readonly family: string;
  #channel = '';
  #topology: Topology | undefined;

  constructor(
    readonly name: string,
    readonly key: string,
    readonly kind: KindName,
    readonly traits: K,
    readonly parameters: LockParameters,
    private readonly driver: { readonly topology?: Topology },
    readonly members?: readonly RedisLock[],
  ) {
    this.family = traits.family;
  }

  /** Where a change that may let a waiter in is announced. A URL's driver learns its topology only when it connects. */
  get channel(): string {
    const { topology = 'address' } = this.driver;
    if (topology !== this.#topology) this.#channel = this.traits.channel(this.key, (this.#topology = topology));
    return this.#channel;
  }
}

export type HeldLock = RedisLock<HeldKind>;

/** The waiter to which a holder releases a lock. */
export interface Successor {
  readonly holderId: string;
  /** The place that its attempts ask for, and the channel on which its client listens. */
  readonly place: string;
  readonly inbox: string;
}

/**
 * A kind of lock is its keys and scripts. Waiting, renewal and ownership are the same for all. A holder id is never
 * asked for again after its release, which is what makes each script safe to repeat.
 */
export interface Kind extends LockTraits {
  readonly family: string;
  /** How `inspect` shows a lock of this kind. */
  readonly shownAs: readonly LockInfo['kind'][];
  channel(key: string, topology: Topology): string;
  /** The `type` that its Lua gives the queue. `undefined` if its waiters need no places. */
  readonly placeType?: string;
  /** Whether a holder needs something that only its own attempt can write, such as a token. */
  needsConfirming?(lock: LockRef): boolean;

  /**
   * `placeRequest` is `''` if it wants no place, and `lastTicket` is from its previous answer. Result: 1,
   * `{ 'granted', token }` if the kind has tokens, or `{ 'busy', retry_ms, ticket, ahead }`.
   */
  acquire(
    lock: LockRef,
    holderId: string,
    request: AcquireRequest,
    placeRequest: string,
    lastTicket?: number,
  ): Invocation;
  /** Result: 1 if there was a holder, else 0. */
  force(lock: RedisLock, receiptKey: string): Invocation;
  /** Result: the number that `Inspector.measure` gives. */
  measure(lock: LockRef): Invocation;
}

/** A kind that has holders, which is any but the latch. */
export interface HeldKind extends Kind {
  /** Result: 1 or `{ 'gone' }`. */
  renew(lock: LockRef, holderId: string, count: number, leaseMs: number): Invocation;
  /** Also gives up `place`, unless that is `''`. Result: 1 or `{ 'gone' }`. */
  release(lock: RedisLock, holderId: string, place: string): Invocation;
  /** Releases the lock, and reserves it for `successor` ahead of the queue. Result: 1 or `{ 'gone' }`. */
  releaseTo?(lock: LockRef, holderId: string, successor: Successor): Invocation;
  /**
   * Puts `to` in the place of `from`, with exactly that lease, and wakes the waiters, who may be counting on a longer one.
   * If `to` is there already, it only lengthens. Result: 1 or `{ 'gone' }`.
   */
  move(lock: RedisLock, move: Move): Invocation;
  /** Result: `{ 'granted', token }` or `{ 'gone' }`. */
  fence?(lock: LockRef, holderId: string): Invocation;
}
