// The calls that want leases of their own from the store, and make holds of them.
import { RedisUnavailableError } from '../base/errors';
import type { CheckedOptions } from '../base/options';
import type { Lease } from '../leases/lease';
import { firstLease, hasWatchdogLease, validUntil } from '../leases/timing';
import type { Watchdog } from '../leases/watchdog';
import type { Position } from '../ownership/frame';
import type { LockIdentity } from '../ownership/lookup';
import { type AcquireRequest, type Acquisition, type Granted, type LockRef, required } from '../store/lock-store';
import type { WaitQueues } from '../waiting/wait-queues';
import { Waiter } from '../waiting/waiter';
import type { DeadlockDetector } from './deadlocks/detector';
import type { Namespaces } from './enclosure';
import { GroupHold, type GroupWinner } from './group-hold';
import type { LocalHolders } from './local-holders';
import { type Nesting, SingleHold } from './single-hold';

const MOST_SPENT_GRANTS = 3;
/** Other clients do not hear of a grant out of turn, so a fixed lease must not run out before their next poll. */
const LEAST_OUT_OF_TURN_MS = 2000;

export interface WaiterHost {
  readonly queues: WaitQueues;
  readonly watchdog: Watchdog;
  readonly watchdogTimeoutMs: number;
  readonly namespaces: Namespaces;
  readonly localHolders: LocalHolders;
  readonly deadlocks: DeadlockDetector;
}

abstract class LeaseWaiter<Result> extends Waiter<Result> implements AcquireRequest {
  readonly leaseMs: number;
  readonly isRenewed: boolean;
  #spentGrants = 0;

  constructor(
    protected readonly host: WaiterHost,
    lock: LockRef,
    options: CheckedOptions,
  ) {
    super(host.queues, lock, options);
    if (options.minHoldMs || options.adopts) required(host.watchdog.store.transfers, 'transfers or minHoldMs');
    this.leaseMs = firstLease(options, host.watchdogTimeoutMs);
    this.isRenewed = hasWatchdogLease(options);
  }

  /** Makes the result of a grant that has time left. */
  protected abstract enter(grant: Granted, now: number): Result;

  nextHolderId(): string {
    return (this.holderId = this.host.watchdog.ids.next(this.lock, this.options.label));
  }

  protected acquire(): Acquisition {
    const { lock } = this;
    const { ids, store } = this.host.watchdog;
    const { adopts } = this.options;
    if (!adopts || !store.transfers) return store.acquire(lock, this.nextHolderId(), this);
    return store.transfers.adopt(lock, ids.successorOf(lock, adopts.holderId), adopts, this.leaseMs);
  }

  protected accept(grant: Granted): Result | undefined {
    const now = this.index.clock.now();
    if (now < validUntil(grant.sentAt, grant.leaseMs)) return this.enter(grant, now);
    if (++this.#spentGrants < MOST_SPENT_GRANTS) return undefined;
    throw new RedisUnavailableError(
      this.lock.name,
      `its lease of ${this.leaseMs} ms ran out before Redis's answer arrived. Use a longer lease.`,
    );
  }

  holdOn(lease: Lease, nesting?: Nesting): SingleHold {
    const { options } = this;
    if (options.label || options.adopts) lease.isPersonal = true;
    return new SingleHold(lease.lock, this.host.namespaces.of(lease.lock.family), lease, options, lease.since, nesting);
  }
}

export class SingleWaiter extends LeaseWaiter<SingleHold> {
  readonly writerId: string | undefined;
  #isReportedStalled = false;

  constructor(
    host: WaiterHost,
    lock: LockRef,
    options: CheckedOptions,
    private readonly caller: Position | undefined,
    private readonly nesting?: Nesting,
  ) {
    super(host, lock, options);
    this.writerId = nesting?.writer?.lease.holderId;
  }

  override maySkipQueue(): boolean {
    return (this.options.leaseMs ?? Infinity) >= LEAST_OUT_OF_TURN_MS;
  }

  override canInherit({ sentAt, leaseMs }: Granted, { parameters: given }: LockRef): boolean {
    const { traits, parameters: wanted } = this.lock;
    const wantsSameLease = this.isRenewed && leaseMs === this.leaseMs && !this.options.label;
    const wantsSamePermits = (wanted.share ?? 1) === (given.share ?? 1) && wanted.permits === given.permits;
    if (!traits.isPassable || !wantsSameLease || !wantsSamePermits) return false;
    return this.index.clock.now() < validUntil(sentAt, leaseMs);
  }

  protected enter(grant: Granted, now: number): SingleHold {
    return this.holdOn(this.host.watchdog.start(this.lock, grant, now, this.sliceEndsAt), this.nesting);
  }

  protected override onWaiting(): (() => void) | undefined {
    return this.caller && this.host.deadlocks.watch(this.lock, undefined, this.caller, this);
  }

  protected override onStillWaiting(since: number): void {
    if (!this.caller || this.#isReportedStalled) return;
    this.#isReportedStalled = this.host.localHolders.reportIfStalled(this.lock, this.caller, since);
  }
}

/** One try at all the members of a multi-lock. */
export class GroupWaiter extends LeaseWaiter<GroupHold> implements GroupWinner {
  constructor(
    host: WaiterHost,
    group: LockRef,
    options: CheckedOptions,
    private readonly identity: LockIdentity,
  ) {
    super(host, group, { ...options, waitMs: 0 });
  }

  identityOf({ name, family }: LockRef): LockIdentity {
    return { name, namespace: this.host.namespaces.of(family) };
  }

  protected enter(grant: Granted, now: number): GroupHold {
    return new GroupHold(this.identity, this, this.host.watchdog, grant, now);
  }
}
