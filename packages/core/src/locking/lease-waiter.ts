import { RedisUnavailableError } from '../base/errors';
import type { CheckedOptions } from '../base/options';
import type { Lease } from '../leases/lease';
import { firstLease, hasWatchdogLease, validUntil } from '../leases/timing';
import type { Watchdog } from '../leases/watchdog';
import { prepareForHold } from '../ownership/context';
import type { Position } from '../ownership/frame';
import { type AcquireRequest, type Acquisition, type Granted, type LockRef, required } from '../store/lock-store';
import type { WaitQueues } from '../waiting/wait-queues';
import { Waiter } from '../waiting/waiter';
import type { DeadlockDetector } from './deadlocks/detector';
import type { Namespaces } from './enclosure';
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

/** A call that wants a lease of its own, and makes a hold of it. */
export class LeaseWaiter<Result> extends Waiter<Result> implements AcquireRequest {
  readonly leaseMs: number;
  readonly isRenewed: boolean;
  readonly writerId: string | undefined;
  #spentGrants = 0;
  #isReportedStalled = false;

  constructor(
    readonly host: WaiterHost,
    lock: LockRef,
    options: CheckedOptions,
    /** Makes the result of a grant that has time left. */
    private readonly enter: (waiter: LeaseWaiter<Result>, grant: Granted, now: number) => Result,
    private readonly caller?: Position,
    private readonly nesting?: Nesting,
  ) {
    super(host.queues, lock, options);
    if (options.minHoldMs || options.adopts) required(host.watchdog.store.transfers, 'transfers or minHoldMs');
    this.leaseMs = firstLease(options, host.watchdogTimeoutMs);
    this.isRenewed = hasWatchdogLease(options);
    this.writerId = nesting?.writer?.lease.holderId;
  }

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
    if (now < validUntil(grant.sentAt, grant.leaseMs)) return this.enter(this, grant, now);
    if (++this.#spentGrants < MOST_SPENT_GRANTS) return undefined;
    throw new RedisUnavailableError(
      this.lock.name,
      `its lease of ${this.leaseMs} ms ran out before Redis's answer arrived. Use a longer lease.`,
    );
  }

  holdOn(lease: Lease): SingleHold {
    const { options, nesting } = this;
    if (options.label || options.adopts) lease.isPersonal = true;
    return new SingleHold(lease.lock, this.host.namespaces.of(lease.lock.family), lease, options, lease.since, nesting);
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

  protected override onWaiting(): (() => void) | undefined {
    return this.caller && this.host.deadlocks.watch(this.lock, undefined, this.caller, this);
  }

  protected override onStillWaiting(since: number): void {
    prepareForHold();
    if (!this.caller || this.#isReportedStalled) return;
    this.#isReportedStalled = this.host.localHolders.reportIfStalled(this.lock, this.caller, since);
  }
}

/** The `enter` of a call for one lock. */
export function enterOne(waiter: LeaseWaiter<SingleHold>, grant: Granted, now: number): SingleHold {
  return waiter.holdOn(waiter.host.watchdog.start(waiter.lock, grant, now, waiter.sliceEndsAt));
}
