import { atMost, type Clock, MAX_TIMER_MS, type Timer } from '../base/clock';
import type { CheckedOptions } from '../base/options';
import { isPassingShortfall } from '../store/failures';
import type { LockRef } from '../store/lock-store';
import { within } from '../waiting/limits';
import { GIVE_UP_MS } from '../waiting/waiter';
import type { SingleHold } from './single-hold';

/** Holds whose age matters, and that began further apart than this, are started again together. */
const MOST_APART_MS = 10;

/** Rejects and never throws, or the locks that were asked for just before would be held by nobody. */
export type AcquireOne = (lock: LockRef, options: CheckedOptions) => Promise<SingleHold | null>;

/** One try at all of a multi-lock's members, one by one. */
export class Round {
  /** How long it waited for its first lock. */
  firstWaitMs = 0;
  /** By index in `locks`. */
  readonly #holds = new Map<number, SingleHold>();
  #restartTimer: Timer | undefined;
  /** Whether the timer has sent a restart, whose answer nobody waits for. */
  #hasRestarted = false;

  constructor(
    private readonly acquire: AcquireOne,
    private readonly clock: Clock,
    private readonly locks: readonly LockRef[],
    private readonly options: CheckedOptions,
  ) {}

  get isValid(): boolean {
    return [...this.#holds.values()].every((hold) => hold.isValid);
  }

  /** Its holds in the order of `locks`, which are no longer its own to release. */
  handOver(): SingleHold[] {
    const holds = this.locks.map((_, index) => this.#holds.get(index) as SingleHold);
    this.#holds.clear();
    return holds;
  }

  /** Takes them in one round trip, as far as the first that is busy. */
  async tryAll(): Promise<void> {
    let busy: number | undefined = 0;
    try {
      busy = await this.#tryEach(0, this.locks.length);
    } catch (error) {
      // A call that waits can outlast it.
      if (!isPassingShortfall(error)) throw error;
    }
    if (busy !== undefined) await this.release(busy);
  }

  /** Resolves with the index of a lock that stayed busy, if any did. */
  async run(first: number, deadline: number, patienceMs: number): Promise<number | undefined> {
    const { clock, locks, options } = this;
    const beganAt = clock.now();
    // The first lock is taken alone, so that of two multi-locks on the same names, one gets them all.
    if (!this.#holds.has(first) && !(await this.#take(first, deadline))) return first;
    this.firstWaitMs = clock.now() - beganAt;
    const lifetimeMs = Math.min(options.leaseMs ?? Infinity, options.maxHoldMs ?? Infinity);
    if (lifetimeMs < MAX_TIMER_MS) this.#keepRestarting(lifetimeMs / 3);
    const waitUntil = Math.min(deadline, clock.now() + patienceMs);
    // After a busy lock it tries one, then two, and so on. Otherwise each busy lock would cost a try of all the rest.
    for (let from = 0, width = locks.length; this.#holds.size < locks.length;) {
      const to = Math.min(locks.length, from + width);
      const busy = await this.#tryEach(from, to);
      if (busy !== undefined) {
        if (busy < first || clock.now() >= waitUntil) return busy;
        await this.release(busy, to);
        if (!(await this.#take(busy, waitUntil))) return busy;
      }
      [from, width] = busy === undefined ? [to, 2 * width] : [busy + 1, 1];
    }
    if ((lifetimeMs < Infinity || options.minHoldMs) && this.#areApart && this.isValid)
      await within(clock, { signal: options.signal, waitMs: Infinity }, this.#restart());
    return undefined;
  }

  stopRestarting(): void {
    this.#restartTimer?.cancel();
  }

  async release(from = 0, to = this.locks.length): Promise<void> {
    const releases: Promise<void>[] = [];
    for (let index = from; index < to; index++) {
      const hold = this.#holds.get(index);
      if (hold) releases.push(hold.release());
      this.#holds.delete(index);
    }
    if (releases.length > 0) await atMost(this.clock, GIVE_UP_MS, Promise.allSettled(releases));
  }

  /** Keeps its holds from running out during the wait for the other locks, whose queues may take longer than a hold may last. */
  #keepRestarting(everyMs: number): void {
    this.#restartTimer = this.clock.setTimer(everyMs, () => {
      this.#hasRestarted = true;
      // A lease that ends all the same makes the round invalid.
      this.#restart().catch(() => {});
      this.#keepRestarting(everyMs);
    });
  }

  #restart(): Promise<unknown> {
    const holds = [...this.#holds.values()].filter((hold) => hold.isValid);
    return Promise.all(holds.map((hold) => hold.restart(this.options)));
  }

  get #areApart(): boolean {
    const since = this.clock.now() - MOST_APART_MS;
    return this.#hasRestarted || [...this.#holds.values()].some((hold) => hold.since < since);
  }

  /** Tries them all at once, and resolves with the first that is busy. */
  async #tryEach(from: number, to: number): Promise<number | undefined> {
    const indexes = Array.from({ length: to - from }, (_, offset) => from + offset).filter(
      (index) => !this.#holds.has(index),
    );
    const options = { ...this.options, waitMs: 0 };
    const outcomes = await Promise.allSettled(
      indexes.map((index) => this.acquire(this.locks[index] as LockRef, options)),
    );
    for (const [at, outcome] of outcomes.entries())
      if (outcome.status === 'fulfilled' && outcome.value) this.#holds.set(indexes[at] as number, outcome.value);
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    return indexes.find((index) => !this.#holds.has(index));
  }

  async #take(index: number, waitUntil: number): Promise<boolean> {
    const waitMs = Math.max(0, waitUntil - this.clock.now());
    const hold = await this.acquire(this.locks[index] as LockRef, { ...this.options, waitMs });
    if (hold) this.#holds.set(index, hold);
    return hold !== null;
  }
}
