import { type Clock, nextTurn } from '../base/clock';
import { LockReentryError } from '../base/errors';
import type { CheckedOptions } from '../base/options';
import { boundBy, firstLease, hasWatchdogLease } from '../leases/timing';
import { isAwaited, isPastTimer, watchAwaited } from '../ownership/awaited';
import type { Position } from '../ownership/frame';
import type { LockRef } from '../store/lock-store';
import { within } from '../waiting/limits';
import type { DeadlockDetector } from './deadlocks/detector';
import type { Enclosure } from './enclosure';
import { type Nesting, SingleHold } from './single-hold';
import type { Turn } from './turns';

/** The hold has ended, so the request must look for another, or ask Redis like anybody else. */
export const OUTSIDE = Symbol('outside');
/** Something has changed, so the request must be judged again. */
const AGAIN = Symbol('again');

export interface ReentryHost {
  readonly clock: Clock;
  readonly watchdogTimeoutMs: number;
  readonly deadlocks: DeadlockDetector;
  /** Takes a read lock under a write hold. */
  acquireUnderWriter(lock: LockRef, options: CheckedOptions, nesting: Nesting): Promise<SingleHold | null>;
}

/** A call for a lock that its task holds. */
export interface NestedRequest {
  readonly lock: LockRef;
  readonly caller: Position;
  /** With what is left of `waitMs` by now. */
  options(): CheckedOptions;
  onWaiting(): void;
}

/** One request under one hold of its task. It gets in only while that holder is waiting for it, and in its turn. */
export class Reentry {
  readonly #parent: SingleHold;
  /** The hold whose lease it would share, or else the parent. */
  readonly #outer: SingleHold;

  constructor(
    private readonly host: ReentryHost,
    private readonly request: NestedRequest,
    private readonly enclosure: Enclosure,
  ) {
    this.#parent = enclosure.parent;
    this.#outer = enclosure.sameSide ?? enclosure.parent;
  }

  /** Resolves with `null` at the deadline. */
  async run(): Promise<SingleHold | null | typeof OUTSIDE> {
    const { enclosure } = this;
    const { caller, lock } = this.request;
    for (;;) {
      // Jobs that are queued already may change who waits for whom, and a refusal cannot be taken back.
      const isClear = !this.#refusedAs && this.#mayEnter;
      if (!isClear) await nextTurn();
      if (this.#parent.isReleased || this.#outer.isReleased) return OUTSIDE;
      if (!this.#isHeld) {
        if (!isAwaited(caller, enclosure.entry)) return OUTSIDE;
        throw this.#outer.dismiss() ?? this.#parent.dismiss();
      }
      if (!isClear && !this.#mayEnter) {
        if (this.#isTryFromTimer) return null;
        if (await this.#until(this.#parent.turn, (wake) => watchAwaited(caller, enclosure.entry, wake))) continue;
        return null;
      }
      if (this.#refusedAs) {
        const problem = `this task holds it as ${this.#refusedAs}, so it would wait for itself.`;
        throw new LockReentryError(lock.name, `${problem} Release that hold first.`);
      }
      const turn = this.#parent.isExclusive ? this.#parent.newTurn() : undefined;
      const inner = await (turn?.comes ? this.#enterWhen(turn.comes, turn) : this.#enter(turn));
      if (inner === AGAIN) continue;
      // The holder may have moved on during the trip to Redis.
      if (inner === null || this.#mayEnter) return inner;
      await inner.release().catch(() => {});
    }
  }

  get #isHeld(): boolean {
    return this.#parent.isValid && this.#outer.isValid;
  }

  get #mayEnter(): boolean {
    // Readers share, so one that was left behind harms nobody.
    const isHarmless = !this.#parent.isExclusive && !this.#refusedAs;
    return (
      this.#isHeld && (isHarmless || (!this.#isTryFromTimer && isAwaited(this.request.caller, this.enclosure.entry)))
    );
  }

  /** That a holder waits for a timer is only presumed, so that a retry does not hang. A try cannot hang. */
  get #isTryFromTimer(): boolean {
    return isPastTimer(this.request.caller, this.enclosure.entry) && this.request.options().waitMs === 0;
  }

  /** What the task holds the lock as, if that would make it wait for itself. */
  get #refusedAs(): string | undefined {
    const { sameSide } = this.enclosure;
    if (!sameSide) return this.request.lock.traits.reentry === 'shared' ? undefined : 'a reader';
    const isRefused = this.request.lock.traits.reentry === 'refused' || sameSide.lock.traits.reentry === 'refused';
    return isRefused ? 'a non-reentrant lock' : undefined;
  }

  async #enterWhen(comes: Promise<unknown>, turn: Turn): Promise<SingleHold | null | typeof AGAIN> {
    let mayEnter = false;
    try {
      if (!(await this.#until(turn, (wake) => void comes.then(wake)))) return null;
      mayEnter = this.#mayEnter;
    } finally {
      if (!mayEnter) turn.end();
    }
    return mayEnter ? await this.#enter(turn) : AGAIN;
  }

  /** Ends `turn`, unless it resolves with a hold. */
  #enter(turn: Turn | undefined): Promise<SingleHold | null | typeof AGAIN> {
    const { sameSide } = this.enclosure;
    return sameSide ? this.#share(sameSide, turn) : this.#readUnderWriter(turn);
  }

  async #readUnderWriter(turn: Turn | undefined): Promise<SingleHold | null> {
    let reader: SingleHold | null = null;
    try {
      reader = await this.host.acquireUnderWriter(this.request.lock, this.#boundOptions(), {
        writer: this.#parent,
        turn,
      });
      return reader;
    } finally {
      if (!reader) turn?.end();
    }
  }

  /** Joins the lease of `sameSide`, and tells Redis. */
  async #share(sameSide: SingleHold, turn: Turn | undefined): Promise<SingleHold | typeof AGAIN> {
    const { clock, watchdogTimeoutMs } = this.host;
    const { lease, namespace } = sameSide;
    const options = this.#boundOptions();
    const leaseMs = firstLease(options, watchdogTimeoutMs);
    // A hold that will be renewed needs no more than the watchdog leaves between two renewals.
    const enoughMs = hasWatchdogLease(options) ? Math.min(leaseMs, watchdogTimeoutMs / 2) : leaseMs;
    const inner = new SingleHold(this.request.lock, namespace, lease, options, clock.now(), { sameSide, turn });
    let isConfirmed = false;
    try {
      const confirmed = lease.confirmReentry(this.request.lock, leaseMs, enoughMs);
      const confirmedOrLost = new Promise((resolve, reject) => {
        inner.watchEnd(() => resolve(undefined));
        confirmed.then(resolve, reject);
      });
      // Like any first attempt, it gets its answer however small `waitMs` is.
      await within(clock, { signal: options.signal, waitMs: Infinity }, confirmedOrLost);
      isConfirmed = inner.isValid;
      return isConfirmed ? inner : AGAIN;
    } finally {
      if (!isConfirmed) inner.release().catch(() => {});
    }
  }

  #boundOptions(): CheckedOptions {
    return boundBy(this.request.options(), this.#parent.limit - this.host.clock.now());
  }

  /**
   * Waits until `watch` wakes it or a hold ends. Resolves with `false` at the deadline. What is in its way is whoever is
   * inside among the holders of `turn` and its siblings, or else the lock's holder.
   */
  async #until(turn: Turn | undefined, watch: (wake: () => void) => (() => void) | void): Promise<boolean> {
    this.request.onWaiting();
    const stops: ((() => void) | void)[] = [];
    const change = new Promise<true>((resolve, reject) => {
      const wake = () => resolve(true);
      stops.push(watch(wake), this.#parent.watchEnd(wake), this.#outer.watchEnd(wake));
      stops.push(this.host.deadlocks.watch(this.request.lock, turn?.among, this.request.caller, { fail: reject }));
    });
    try {
      return (await within(this.host.clock, this.request.options(), change)) ?? false;
    } finally {
      for (const stop of stops) stop?.();
    }
  }
}
