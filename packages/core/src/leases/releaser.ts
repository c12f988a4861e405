import type { Clock } from '../base/clock';
import { Deferred, forward, type Receiver } from '../base/receiver';
import type { HolderIds } from '../store/holder-ids';
import { type Gone, type Granted, type LockRef, type LockStore, type Released, required } from '../store/lock-store';
import type { LeaseTerm } from './term';

/**
 * How long after Redis's grant a client may pass a lock among its own tasks, before it goes to the back of the queue.
 * Over a link of 1 ms, the hand-off to another client then takes about a tenth of the time.
 */
export const SLICE_MS = 12;

/** The tasks of this client that are waiting for one lock. */
export interface LocalWaiters {
  /** Offers them a lease as it is. Returns whether one has taken it. */
  pass(grant: Granted, sliceEndsAt: number, lock: LockRef): boolean;
  /** Releases a holder to the first of them, ahead of other clients. Returns false if none can have it so. */
  handOver(sliceEndsAt: number, ...release: Parameters<LockStore['release']>): boolean;
  /** Sends a release, by calling `send`. */
  release(send: () => void): void;
  wake(): void;
}

/** A lease that is ending. It receives the answer to its release. */
export interface Releasable extends Receiver<Released | Gone> {
  readonly lock: LockRef;
  readonly holderId: string;
  readonly term: LeaseTerm;
  readonly since: number;
  /** Until then the lock may go to another task of this client. */
  readonly sliceEndsAt: number;
  /** Whether that task may have this very lease, with no word to Redis. */
  readonly isPassable: boolean;
  /** The lock stays in Redis until then, for `minHoldMs`. */
  readonly keptUntil: number;
}

/** Gives up one client's locks: to another of its tasks, to the queue, or to whoever adopts them. */
export class Releaser {
  constructor(
    private readonly store: LockStore,
    private readonly clock: Clock,
    private readonly ids: HolderIds,
    private readonly waitersOf: (lock: LockRef) => LocalWaiters | undefined,
  ) {}

  /** Returns false if another task has taken over the lease, so that the store hears nothing and no answer comes. */
  release(lease: Releasable): boolean {
    const { lock, holderId, term, sliceEndsAt } = lease;
    const waiters = this.waitersOf(lock);
    if (waiters && lease.keptUntil === 0 && this.clock.now() < sliceEndsAt) {
      const { sentAt, leaseMs } = term;
      const grant: Granted = { status: 'granted', holderId, sentAt, leaseMs, token: undefined };
      if (lease.isPassable && waiters.pass(grant, sliceEndsAt, lock)) return false;
      if (waiters.handOver(sliceEndsAt, lock, holderId, term.endsAtLatest, lease)) return true;
    }
    if (waiters) waiters.release(() => this.#send(lease, lease));
    else this.#send(lease, lease);
    return true;
  }

  /** Removes a holder that has lost its lease, but may still be in the store. Resolves with `undefined` if that fails. */
  erase(lease: Releasable): Promise<Released | Gone | undefined> {
    const erased = new Deferred<Released | Gone>();
    this.#send(lease, erased);
    return erased.promise.catch(() => undefined);
  }

  /** Leaves the lock to a new holder id, for exactly `leaseMs`. If that fails, the lock is released. */
  transfer(lease: Releasable, leaseMs: number): Promise<Granted | Gone> {
    if (!this.store.transfers) void this.erase(lease);
    const transfers = required(this.store.transfers, 'transfers');
    return transfers.transfer(lease.lock, this.#moveOf(lease, leaseMs), lease.term.endsAtLatest);
  }

  #send(lease: Releasable, receiver: Receiver<Released | Gone>): void {
    const { lock, holderId, term, keptUntil } = lease;
    const keptMs = keptUntil && Math.ceil(keptUntil - this.clock.now());
    if (keptMs <= 0) return this.store.release(lock, holderId, term.endsAtLatest, receiver);
    // Under another id, so that a renewal which is still on its way cannot lengthen it.
    const move = this.#moveOf(lease, keptMs, { isKept: true });
    forward(required(this.store.transfers, 'minHoldMs').releaseLater(lock, move, term.endsAtLatest), receiver);
  }

  #moveOf({ lock, holderId, since }: Releasable, leaseMs: number, { isKept = false } = {}) {
    const to = this.ids.successorOf(lock, holderId, { heldMs: this.clock.now() - since, isKept });
    return { from: holderId, to, leaseMs };
  }
}
