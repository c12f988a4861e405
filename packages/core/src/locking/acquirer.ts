import type { Clock, Timer } from '../base/clock';
import { ClientClosedError } from '../base/errors';
import { type LockEvents, topics } from '../base/events';
import type { CheckedOptions } from '../base/options';
import { Deferred, forward, promised, type Receiver } from '../base/receiver';
import { quote } from '../base/text';
import type { Watchdog } from '../leases/watchdog';
import type { Position } from '../ownership/frame';
import type { LockIdentity } from '../ownership/lookup';
import { mayAskAlone } from '../store/failures';
import type { Granted, LockRef } from '../store/lock-store';
import { LatchWaiter } from '../waiting/latch-waiter';
import { restOf } from '../waiting/limits';
import type { WaitQueues } from '../waiting/wait-queues';
import type { Waiter } from '../waiting/waiter';
import type { DeadlockDetector } from './deadlocks/detector';
import { type Enclosure, isValid, isValidOrNews, type Namespaces } from './enclosure';
import { GroupHold } from './group-hold';
import { enterOne, LeaseWaiter, type WaiterHost } from './lease-waiter';
import type { LocalHolders } from './local-holders';
import { type NestedRequest, OUTSIDE, Reentry, type ReentryHost } from './reentry';
import type { Nesting, SingleHold } from './single-hold';

/** How many locks one client may hold and wait for at once. Beyond it, renewals could fall behind. */
export const MOST_LOCKS = 2 ** 20;

/** Gets a task a hold on one lock: by re-entering one of its own, or else from the store. */
export class Acquirer implements ReentryHost, WaiterHost {
  readonly clock: Clock;
  readonly watchdogTimeoutMs: number;
  #isClosed = false;

  constructor(
    readonly queues: WaitQueues,
    readonly watchdog: Watchdog,
    readonly namespaces: Namespaces,
    readonly localHolders: LocalHolders,
    readonly deadlocks: DeadlockDetector,
  ) {
    this.clock = watchdog.clock;
    this.watchdogTimeoutMs = watchdog.renewals.leaseMs;
  }

  /** `outcome` gets `null` if the lock stays busy. It may also throw. */
  acquire(lock: LockRef, options: CheckedOptions, caller: Position, outcome: Receiver<SingleHold | null>): void {
    const enclosure = !options.adopts && this.namespaces.enclosureOf(lock, caller, isValidOrNews);
    if (enclosure) forward(this.#acquireNested(lock, options, caller, enclosure), outcome);
    else this.#start(new LeaseWaiter(this, lock, options, enterOne, caller), outcome);
  }

  /** Tries `locks` in one step, if the store can, and the caller has none of them. It may also throw. */
  tryGroup(identity: LockIdentity, locks: readonly LockRef[], options: CheckedOptions, caller: Position) {
    if (locks.some((lock) => this.namespaces.enclosureOf(lock, caller, isValidOrNews))) return undefined;
    const group = this.queues.store.groupOf?.(locks);
    const enter = (waiter: LeaseWaiter<GroupHold>, grant: Granted, now: number) =>
      new GroupHold(identity, waiter, grant, now);
    return group && this.#wait(new LeaseWaiter(this, group, { ...options, waitMs: 0, isTentative: true }, enter));
  }

  acquireUnderWriter(lock: LockRef, options: CheckedOptions, nesting: Nesting): Promise<SingleHold | null> {
    if (!this.#isClosed) return this.#wait(new LeaseWaiter(this, lock, options, enterOne, undefined, nesting));
    // A re-entry is part of work that is under way, so it gets one attempt during shutdown's grace.
    const waiter = new LeaseWaiter(this, lock, { ...options, waitMs: 0 }, enterOne, undefined, nesting);
    return promised((outcome) => this.queues.wait(waiter, outcome));
  }

  /** Resolves with `null` if the latch stays shut. */
  pass(latch: LockRef, options: CheckedOptions): Promise<true | null> {
    return this.#wait(new LatchWaiter(this.queues, latch, options));
  }

  /** Whether this client holds `lock`, is waiting for it, or was a moment ago. */
  isInDemand(lock: LockRef): boolean {
    const { queues, watchdog } = this;
    return (
      queues.of(lock) !== undefined ||
      watchdog.oldestOn(lock.key) !== undefined ||
      queues.store.isWatched?.(lock) === true
    );
  }

  assertOpen(lockName: string): void {
    if (this.#isClosed) throw new ClientClosedError(lockName);
  }

  /** Ends all waits and refuses new ones. Re-entries go on. */
  close(): void {
    this.#isClosed = true;
    this.queues.close();
  }

  async #acquireNested(lock: LockRef, options: CheckedOptions, caller: Position, innermost: Enclosure) {
    const { clock, localHolders, namespaces, watchdogTimeoutMs } = this;
    options.signal?.throwIfAborted();
    const since = clock.now();
    let stall: Timer | undefined;
    const request: NestedRequest = {
      lock,
      caller,
      options: () => restOf(options, since, clock),
      onWaiting() {
        // A millisecond more, since a timer may be early.
        const ms = since + watchdogTimeoutMs + 1 - clock.now();
        stall ??= clock.setTimer(ms, () => localHolders.reportIfStalled(lock, caller, since));
      },
    };
    try {
      // Who waits for the caller is known only once its step has ended.
      await Promise.resolve();
      for (
        let enclosure: Enclosure | undefined = innermost;
        enclosure;
        enclosure = namespaces.enclosureOf(lock, caller, isValid)
      ) {
        const result = await new Reentry(this, request, enclosure).run();
        if (result !== OUTSIDE) return result;
      }
    } finally {
      stall?.cancel();
    }
    return await this.#wait(new LeaseWaiter(this, lock, request.options(), enterOne, caller));
  }

  #wait<Result>(waiter: Waiter<Result>): Promise<Result | null> {
    return promised((outcome) => this.#start(waiter, outcome));
  }

  #start<Result>(waiter: Waiter<Result>, outcome: Receiver<Result | null>): void {
    waiter.options.signal?.throwIfAborted();
    this.assertOpen(waiter.lock.name);
    const { queues, watchdog } = this;
    if (watchdog.size + queues.size >= MOST_LOCKS) throw tooManyLocks(waiter.lock.name);
    if (!topics.waitEnded.hasSubscribers && !topics.acquired.hasSubscribers) return queues.wait(waiter, outcome);
    const waiting = new Deferred<Result | null>();
    queues.wait(waiter, waiting);
    forward(waiting.promise, outcome);
    void this.#publishEnd(waiter, waiting.promise);
  }

  /** It runs in the caller's async context, where a tracer finds the parent span. */
  async #publishEnd(
    { lock, options: { signal, isTentative } }: Waiter<unknown>,
    waiting: Promise<unknown>,
  ): Promise<void> {
    const since = this.clock.now();
    let end: Pick<LockEvents['relatch:wait-ended'], 'outcome' | 'error'>;
    try {
      end = { outcome: (await waiting) === null ? 'busy' : 'acquired' };
    } catch (error) {
      end = signal?.aborted && error === signal.reason ? { outcome: 'aborted' } : { outcome: 'failed', error };
    }
    if (end.outcome === 'busy' && isTentative) return;
    // The members of a group that is refused are asked for again, one by one.
    if (lock.members && end.outcome === 'failed' && mayAskAlone(end.error)) return;
    for (const { name, kind, traits } of lock.members ?? [lock]) {
      const event = { name, kind, waitedMs: this.clock.now() - since };
      topics.waitEnded.publish({ ...event, ...end });
      if (end.outcome === 'acquired' && traits.grants !== 'nothing') topics.acquired.publish(event);
    }
  }
}

function tooManyLocks(name: string): RangeError {
  const advice = 'Check that each one is released, or spread them over more processes.';
  return new RangeError(`Lock ${quote(name)}: this client already holds or waits for ${MOST_LOCKS} locks. ${advice}`);
}
