import type { Clock } from '../base/clock';
import { ClientClosedError, RedisUnavailableError } from '../base/errors';
import { type LockEvents, topics } from '../base/events';
import type { CheckedOptions } from '../base/options';
import { quote } from '../base/text';
import { firstLease, hasWatchdogLease, validUntil } from '../leases/timing';
import type { Watchdog } from '../leases/watchdog';
import type { Position } from '../ownership/frame';
import type { AcquireRequest, Acquisition, Granted, LockRef, LockStore } from '../store/lock-store';
import type { WaitQueues } from '../waiting/wait-queues';
import type { WaitControl, WaitRequest } from '../waiting/waiter';
import type { DeadlockDetector } from './deadlocks/detector';
import { type Enclosure, isValid, isValidOrNews, type Namespaces } from './enclosure';
import type { LocalHolders } from './local-holders';
import { OUTSIDE, Reentry, type ReentryHost } from './reentry';
import { type Nesting, SingleHold } from './single-hold';

const MOST_SPENT_GRANTS = 3;
/** How much of a short lease must be left for a task to take it over from another. */
const LEAST_PASSED_MS = 750;
/** Waiters do not hear of a grant out of turn, so a fixed lease must not run out before their next poll. */
const LEAST_OUT_OF_TURN_MS = 2000;
/** How many locks one client may hold and wait for at once. Beyond it, renewals could fall behind. */
export const MOST_LOCKS = 2 ** 20;

export interface AcquirerParts {
  readonly store: LockStore;
  readonly clock: Clock;
  readonly queues: WaitQueues;
  readonly watchdog: Watchdog;
  readonly namespaces: Namespaces;
  readonly localHolders: LocalHolders;
  readonly deadlocks: DeadlockDetector;
  readonly watchdogTimeoutMs: number;
}

/** Gets a task a hold on one lock: by re-entering one of its own, or else from the store. */
export class Acquirer {
  readonly #reentryHost: ReentryHost;
  #isClosed = false;

  constructor(private readonly parts: AcquirerParts) {
    this.#reentryHost = {
      clock: parts.clock,
      watchdogTimeoutMs: parts.watchdogTimeoutMs,
      deadlocks: parts.deadlocks,
      // A re-entry is part of work that is under way, so it gets one attempt during shutdown's grace.
      acquireUnderWriter: (lock, options, nesting) =>
        this.#isClosed
          ? parts.queues.wait(new LeaseRequest(parts, lock, { ...options, waitMs: 0 }, undefined, nesting))
          : this.#wait(new LeaseRequest(parts, lock, options, undefined, nesting)),
    };
  }

  /** Resolves with `null` if the lock stays busy. It may also throw. */
  acquire(lock: LockRef, options: CheckedOptions, caller: Position): Promise<SingleHold | null> {
    const enclosure = !options.adopts && this.parts.namespaces.enclosureOf(lock, caller, isValidOrNews);
    if (enclosure) return this.#acquireNested(lock, options, caller, enclosure);
    return this.#wait(new LeaseRequest(this.parts, lock, options, caller));
  }

  /** Resolves with `null` if the latch stays shut. */
  pass(latch: LockRef, options: CheckedOptions): Promise<true | null> {
    const acquisition = this.parts.store.acquire(latch, { leaseMs: 0, mayStartShort: false });
    return this.#wait({ lock: latch, options, acquisition, accept: () => true as const });
  }

  /** Whether this client holds `lock`, is waiting for it, or was a moment ago. */
  isInDemand(lock: LockRef): boolean {
    const { queues, store, watchdog } = this.parts;
    return queues.of(lock) !== undefined || watchdog.oldestOn(lock.key) !== undefined || store.isWatched(lock);
  }

  assertOpen(lockName: string): void {
    if (this.#isClosed) throw new ClientClosedError(lockName);
  }

  /** Ends all waits and refuses new ones. Re-entries go on. */
  close(): void {
    this.#isClosed = true;
    this.parts.queues.close();
  }

  async #acquireNested(lock: LockRef, options: CheckedOptions, caller: Position, innermost: Enclosure) {
    const { clock, localHolders, namespaces, watchdogTimeoutMs } = this.parts;
    options.signal?.throwIfAborted();
    const since = clock.now();
    const rest = () => ({ ...options, waitMs: Math.max(0, since + options.waitMs - clock.now()) });
    // A millisecond more, since a timer may be early.
    const stall = clock.setTimer(watchdogTimeoutMs + 1, () => localHolders.reportIfStalled(lock, caller, since));
    try {
      // Who waits for the caller is known only once its step has ended.
      await Promise.resolve();
      for (
        let enclosure: Enclosure | undefined = innermost;
        enclosure;
        enclosure = namespaces.enclosureOf(lock, caller, isValid)
      ) {
        const result = await new Reentry(this.#reentryHost, lock, rest, caller, enclosure).run();
        if (result !== OUTSIDE) return result;
      }
    } finally {
      stall.cancel();
    }
    return await this.#wait(new LeaseRequest(this.parts, lock, rest(), caller));
  }

  #wait<Result>(request: WaitRequest<Result>): Promise<Result | null> {
    request.options.signal?.throwIfAborted();
    this.assertOpen(request.lock.name);
    const { queues, watchdog } = this.parts;
    if (watchdog.size + queues.size >= MOST_LOCKS) throw tooManyLocks(request.lock.name);
    const outcome = queues.wait(request);
    if (topics.waitEnded.isHeard || topics.acquired.isHeard) void this.#publishEnd(request, outcome);
    return outcome;
  }

  /** It runs in the caller's async context, where a tracer finds the parent span. */
  async #publishEnd({ lock, options: { signal } }: WaitRequest<unknown>, waiting: Promise<unknown>): Promise<void> {
    const since = this.parts.clock.now();
    let end: Pick<LockEvents['relatch:wait-ended'], 'outcome' | 'error'>;
    try {
      end = { outcome: (await waiting) === null ? 'busy' : 'acquired' };
    } catch (error) {
      end = signal?.aborted && error === signal.reason ? { outcome: 'aborted' } : { outcome: 'failed', error };
    }
    const event = { name: lock.name, kind: lock.kind, waitedMs: this.parts.clock.now() - since };
    topics.waitEnded.publish({ ...event, ...end });
    if (end.outcome === 'acquired' && lock.traits.grants !== 'nothing') topics.acquired.publish(event);
  }
}

function tooManyLocks(name: string): RangeError {
  const advice = 'Check that each one is released, or spread them over more processes.';
  return new RangeError(`Lock ${quote(name)}: this client already holds or waits for ${MOST_LOCKS} locks. ${advice}`);
}

/** A request for a lease of one's own. */
class LeaseRequest implements WaitRequest<SingleHold>, AcquireRequest {
  readonly acquisition: Acquisition;
  readonly leaseMs: number;
  readonly label: string | undefined;
  readonly adopts: AcquireRequest['adopts'];
  readonly writerId: string | undefined;
  #spentGrants = 0;
  #isReportedStalled = false;

  constructor(
    private readonly parts: AcquirerParts,
    readonly lock: LockRef,
    readonly options: CheckedOptions,
    private readonly caller: Position | undefined,
    private readonly nesting?: Nesting,
  ) {
    this.leaseMs = firstLease(options, parts.watchdogTimeoutMs);
    this.label = options.label;
    this.adopts = options.adopts;
    this.writerId = nesting?.writer?.lease.holderId;
    this.acquisition = parts.store.acquire(lock, this);
  }

  /** A holder may block the event loop as soon as it has entered. */
  get mayStartShort(): boolean {
    return hasWatchdogLease(this.options) && this.parts.watchdog.outlastsBlocks;
  }

  get maySkipQueue(): boolean {
    return (this.options.leaseMs ?? Infinity) >= LEAST_OUT_OF_TURN_MS;
  }

  canInherit({ sentAt, leaseMs }: Granted): boolean {
    if (!hasWatchdogLease(this.options) || this.options.label || !this.lock.traits.isPassable) return false;
    const leftMs = validUntil(sentAt, leaseMs) - this.parts.clock.now();
    if (leaseMs === this.leaseMs) return leftMs > 0;
    return leaseMs < this.leaseMs && leftMs > LEAST_PASSED_MS && this.mayStartShort;
  }

  accept(grant: Granted): SingleHold | undefined {
    const { lock, parts } = this;
    const now = parts.clock.now();
    if (now < validUntil(grant.sentAt, grant.leaseMs)) {
      const lease = parts.watchdog.start(lock, grant, now);
      // The next task would show under this one's label.
      if (this.options.label || this.options.adopts) lease.isPassable = false;
      return new SingleHold(lock, parts.namespaces.of(lock.family), lease, this.options, now, this.nesting);
    }
    if (++this.#spentGrants < MOST_SPENT_GRANTS) return undefined;
    throw new RedisUnavailableError(
      lock.name,
      `its lease of ${this.leaseMs} ms ran out before Redis's answer arrived. Use a longer lease.`,
    );
  }

  onWaiting(control: WaitControl): (() => void) | undefined {
    return this.caller && this.parts.deadlocks.watch(this.lock, undefined, this.caller, control);
  }

  onStillWaiting(since: number): void {
    if (!this.caller || this.#isReportedStalled) return;
    this.#isReportedStalled = this.parts.localHolders.reportIfStalled(this.lock, this.caller, since);
  }
}
