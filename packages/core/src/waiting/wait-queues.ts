import type { Clock } from '../base/clock';
import { ClientClosedError } from '../base/errors';
import { ChurningMap } from '../base/maps';
import type { Receiver } from '../base/receiver';
import type { LockRef, LockStore } from '../store/lock-store';
import { WaitQueue } from './wait-queue';
import type { Waiter, WaiterIndex } from './waiter';

/** A lock's waiters, or its only one for as long as that has not found it busy. */
type Entry = WaitQueue | Waiter;

/** All the waiters of one client. */
export class WaitQueues implements WaiterIndex {
  /** How many calls are waiting. */
  size = 0;
  lockCount = 0;
  attempts = 0;
  /** By family if its waiters share a place, or else by kind; then by key. */
  readonly #entries: Record<string, ChurningMap<Entry>> = {};

  constructor(
    readonly store: LockStore,
    readonly clock: Clock,
    readonly pollMs: number,
    readonly sliceLeftMs: (lock: LockRef) => number,
  ) {}

  /** `outcome` gets what the waiter makes of its grant, or `null` if the lock is still busy at `waitMs`. */
  wait<Result>(waiter: Waiter<Result>, outcome: Receiver<Result | null>): void {
    const { lock } = waiter;
    waiter.begin(outcome);
    const entries = this.#entriesFor(lock);
    const entry = entries.get(lock.key);
    this.size++;
    if (!entry) this.lockCount++;
    const isWatched = entry ? undefined : this.store.isWatched?.(lock);
    if (entry || isWatched || this.sliceLeftMs(lock) > 0) {
      this.#queueAt(lock, entry, isWatched).add(waiter);
    } else {
      entries.set(lock.key, waiter);
      waiter.ask();
    }
  }

  /** The queue in which a call for `lock` would wait, if anybody is waiting there. */
  of(lock: LockRef): WaitQueue | undefined {
    const entry = this.size > 0 ? this.#entriesFor(lock).get(lock.key) : undefined;
    return entry && this.#queueAt(lock, entry);
  }

  queueOf(waiter: Waiter): WaitQueue {
    return (waiter.queue as WaitQueue | undefined) ?? this.#queueAt(waiter.lock, waiter);
  }

  remove(waiter: Waiter): void {
    const { lock, queue } = waiter;
    this.size--;
    if (queue?.remove(waiter)) return;
    this.lockCount--;
    this.#entriesFor(lock).delete(lock.key);
  }

  all(): Waiter[] {
    return this.#allEntries().flatMap((entry) => (entry instanceof WaitQueue ? entry.waiters : entry));
  }

  close(): void {
    for (const entry of this.#allEntries()) {
      const error = new ClientClosedError(entry.lock.name);
      if (entry instanceof WaitQueue) entry.failAll(error);
      else entry.fail(error);
    }
  }

  #allEntries(): Entry[] {
    return Object.values(this.#entries).flatMap((entries) => entries.values());
  }

  #queueAt(lock: LockRef, entry: Entry | undefined, isWatched?: boolean): WaitQueue {
    if (entry instanceof WaitQueue) return entry;
    const queue = new WaitQueue(lock, this);
    if (isWatched ?? this.store.isWatched?.(lock)) queue.listen();
    this.#entriesFor(lock).set(lock.key, queue);
    if (entry) queue.add(entry);
    return queue;
  }

  #entriesFor({ family, kind, traits }: LockRef): ChurningMap<Entry> {
    return (this.#entries[traits.sharesPlace ? family : kind] ??= new ChurningMap());
  }
}
