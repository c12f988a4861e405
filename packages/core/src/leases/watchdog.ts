import type { Clock, Timer } from '../base/clock';
import { ChurningMap } from '../base/maps';
import { Queue } from '../base/queue';
import { Scheduler } from '../base/scheduler';
import { HolderIds } from '../store/holder-ids';
import type { Granted, LockRef, LockStore } from '../store/lock-store';
import { Checker } from './checker';
import type { GroupKeeper, GroupLease } from './group-lease';
import { Lease, REMOVED } from './lease';
import { type LocalWaiters, Releaser } from './releaser';
import { Renewals } from './renewal';
import type { LeaseTerm } from './term';
import type { ThreadLink } from './thread-link';

/** How long after shutdown a client still waits for the release of a hold that has outlasted the grace. */
const LATE_RELEASE_MS = 60_000;

/** All the leases of one client, with one timer for their renewals and deadlines. */
export class Watchdog implements GroupKeeper {
  /** How many leases are held, or waiting for the answer to their release. */
  size = 0;
  readonly ids = new HolderIds();
  readonly scheduler: Scheduler;
  readonly renewals: Renewals;
  readonly releaser: Releaser;
  /** A key has one lease, except for readers and permits. */
  readonly #byKey = new ChurningMap<Lease | Set<Lease>>();
  /** Those that are live, under each of their members' keys. */
  readonly #groupsByKey = new ChurningMap<GroupLease>();
  #liveGroups = 0;
  /** Those that are live, or waiting for the answer to their release. */
  readonly #groups = new Queue<GroupLease>();
  #onDrained: (() => void) | undefined;
  readonly #checker: Checker;
  /** The leases that shutdown has ended, and that the store keeps until their holders release them. */
  readonly #outlasting = new Set<Lease>();
  #onLastErased: (() => void) | undefined;

  constructor(
    readonly store: LockStore,
    readonly clock: Clock,
    watchdogTimeoutMs: number,
    readonly waitersOf: (lock: LockRef) => LocalWaiters | undefined,
    readonly thread: ThreadLink | undefined,
  ) {
    this.scheduler = new Scheduler(clock);
    this.renewals = new Renewals(store, clock, watchdogTimeoutMs);
    this.releaser = new Releaser(store, clock, this.ids, waitersOf);
    this.#checker = new Checker(store, clock, () => this.#all().filter(isLive));
  }

  /** Whether the store may have a holder of this client's that has yet to be released. */
  get hasLeases(): boolean {
    return this.size + this.#outlasting.size > 0;
  }

  /** Makes a lease of a grant. The caller must join it at once. */
  start(lock: LockRef, grant: Granted, since: number, sliceEndsAt?: number, term?: LeaseTerm): Lease {
    const lease = new Lease(this, lock, grant, since, sliceEndsAt, term);
    const others = this.#on(lock.key);
    // An exclusive grant proves that an earlier one is gone, and its holder need not wait for a renewal to hear.
    // Its listeners run a moment later, since they might abort the very call that is being granted.
    if (others && lock.traits.isExclusive && this.oldestOn(lock.key)) {
      for (const earlier of this.leasesOn(lock.key))
        void Promise.resolve().then(() => earlier.check() ?? earlier.lose(REMOVED));
    }
    if (others instanceof Set) others.add(lease);
    else this.#byKey.set(lock.key, others ? new Set([others, lease]) : lease);
    this.size++;
    this.#checker.start();
    return lease;
  }

  /** Its holder must be ready for a split. */
  addGroup(group: GroupLease): void {
    let hasRivals = false;
    for (const { key } of group.members) {
      hasRivals = this.#on(key) !== undefined || hasRivals;
      this.#groupsByKey.set(key, group);
    }
    group.node = this.#groups.push(group);
    this.#liveGroups++;
    this.size += group.members.length;
    this.#checker.start();
    // `start` deals with earlier leases.
    if (hasRivals) group.split();
  }

  onGroupStopped({ members }: GroupLease): void {
    this.#liveGroups--;
    for (const { key } of members) this.#groupsByKey.delete(key);
  }

  onGroupEnded({ members, node }: GroupLease): void {
    if (node) this.#groups.remove(node);
    if ((this.size -= members.length) === 0) this.#onDrained?.();
  }

  onLost(lease: Lease): void {
    this.onReleased(lease);
    this.waitersOf(lease.lock)?.wake();
  }

  onReleased(lease: Lease): void {
    const { key } = lease.lock;
    const leases = this.#byKey.get(key);
    if (leases instanceof Set) leases.delete(lease);
    if (!(leases instanceof Set) || leases.size === 0) this.#byKey.delete(key);
    if (--this.size === 0) this.#onDrained?.();
  }

  onErased(lease: Lease): void {
    if (this.#outlasting.delete(lease) && this.#outlasting.size === 0) this.#onLastErased?.();
  }

  /** Those that are held, oldest first. */
  leasesOn(key: string): Lease[] {
    return listOf(this.#on(key)).filter(isLive);
  }

  oldestOn(key: string): Lease | undefined {
    const leases = this.#on(key);
    if (!(leases instanceof Set)) return leases?.isLive ? leases : undefined;
    for (const lease of leases) if (lease.isLive) return lease;
    return undefined;
  }

  /** For how much longer the task that holds `lock`, if one of this client does, may pass it to another. */
  sliceLeftMs({ key, traits }: LockRef): number {
    // Other permits may be free meanwhile.
    const lease = traits.isExclusive && this.size > 0 ? this.oldestOn(key) : undefined;
    return lease ? lease.sliceEndsAt - this.clock.now() : 0;
  }

  /** Resolves when every lease is lost, or has had its release answered. */
  drained(): Promise<void> {
    return this.size === 0 ? Promise.resolve() : new Promise((resolve) => (this.#onDrained = resolve));
  }

  /** Whether every lease that has not ended passes `test`. One whose release is on its way does not. */
  every(test: (lease: Lease) => boolean): boolean {
    return this.#all().every((lease) => lease.isLive && test(lease)) && !this.#groups.first;
  }

  /** The leases that are held, on their way to release, or ended by shutdown and not yet released. */
  unreleased(): Lease[] {
    return [...this.#all(), ...this.#outlasting];
  }

  /** The groups that are on their way to release. */
  unreleasedGroups(): GroupLease[] {
    return this.#groups.toArray().filter(({ isLive }) => !isLive);
  }

  /** Tells every holder that it has lost its lock. Resolves when all have released it, or it is too late. */
  async close(reason: string): Promise<void> {
    const now = this.clock.now();
    let lastsMs = 0;
    for (const lease of this.#all()) {
      if (lease.check() || !lease.isLive) continue;
      this.#outlasting.add(lease);
      lastsMs = Math.max(lastsMs, lease.term.endsAtLatest - now);
      lease.lose(reason);
    }
    this.scheduler.stop();
    this.#checker.stop();
    if (this.#outlasting.size > 0) {
      let timer: Timer | undefined;
      await new Promise<void>((resolve) => {
        this.#onLastErased = resolve;
        timer = this.clock.setTimer(Math.min(lastsMs, LATE_RELEASE_MS), resolve).keepAlive(false);
      });
      timer?.cancel();
      this.#outlasting.clear();
    }
    this.thread?.close();
  }

  #on(key: string): Lease | Set<Lease> | undefined {
    if (this.size === 0) return undefined;
    if (this.#liveGroups > 0) this.#groupsByKey.get(key)?.split();
    return this.#byKey.get(key);
  }

  #all(): Lease[] {
    for (const group of this.#groups.toArray()) group.split();
    return this.#byKey.values().flatMap(listOf);
  }
}

const isLive = (lease: Lease) => lease.isLive;

function listOf(leases: Lease | Set<Lease> | undefined): Lease[] {
  return leases instanceof Lease ? [leases] : [...(leases ?? [])];
}
