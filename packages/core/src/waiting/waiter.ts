import { AsyncResource } from 'node:async_hooks';
import { atMost, type Clock } from '../base/clock';
import type { LockError } from '../base/errors';
import { topics } from '../base/events';
import type { CheckedOptions } from '../base/options';
import { Deferred, type Receiver } from '../base/receiver';
import { shapeKeeper } from '../base/shapes';
import type { Acquisition, Answer, Candidate, Granted, LockRef } from '../store/lock-store';
import { enforceLimits, type LimitedWait } from './limits';

/** How long a call that has failed waits for its place in Redis to be given up, which then goes on without it. */
export const GIVE_UP_MS = 50;

const keepShape = shapeKeeper();

/** What may be done to a call that is waiting. */
export interface WaitControl {
  fail(error: unknown): void;
  /** Lets it pass other calls of its client, as far as the kind allows. */
  moveForward?(): void;
}

/** One call that wants a lock. */
export interface WaitRequest<Result> {
  readonly lock: LockRef;
  readonly options: CheckedOptions;
  readonly acquisition: Acquisition;
  /** Whether it may take the lock out of turn, within its client's slice. */
  readonly maySkipQueue?: boolean;
  /** Makes the result from a grant, or returns `undefined` to ask again. It may throw. */
  accept(grant: Granted): Result | undefined;
  /** Whether a grant that was made to another task of this client gives it all that it asks for. */
  canInherit?(grant: Granted): boolean;
  /** Called once, when the call turns out to have to wait. What it returns is called when that is over. */
  onWaiting?(wait: WaitControl): (() => void) | undefined;
  /** Called now and then while the call goes on waiting. */
  onStillWaiting?(since: number): void;
}

/** Where a waiter stands. */
export interface WaiterPlace {
  /** The waiter has ended. */
  leave(): void;
  onDeadline(): void;
  moveForward(): void;
}

/** The outcome of one call. It ends exactly once. */
export class Waiter<Result = unknown> implements LimitedWait, WaitControl {
  readonly #outcome = new Deferred<unknown>();
  /** When it was found to have to wait. */
  #since: number | undefined;
  #place: WaiterPlace | undefined;
  #isPastDeadline: boolean;
  #isOver = false;
  #hasWon = false;
  #onEnd: (() => void) | undefined;
  readonly #liftLimits: (() => void) | undefined;
  /** The caller's async context, for listeners. An answer comes in that of whoever began its batch. */
  readonly #context = topics.waiting.isHeard ? new AsyncResource('relatch') : undefined;

  constructor(
    private readonly request: WaitRequest<Result>,
    private readonly clock: Clock,
  ) {
    this.#isPastDeadline = request.options.waitMs === 0;
    this.#liftLimits = enforceLimits(clock, request.options, this);
    // A signal's listeners are the application's, and must not be kept in memory.
    if (!request.options.signal) keepShape(this);
  }

  /** `null` if the lock was still busy at the deadline. */
  get outcome(): Promise<Result | null> {
    return this.#outcome.promise as Promise<Result | null>;
  }

  get lock(): LockRef {
    return this.request.lock;
  }

  get isPastDeadline(): boolean {
    return this.#isPastDeadline;
  }

  get isOver(): boolean {
    return this.#isOver;
  }

  get hasWon(): boolean {
    return this.#hasWon;
  }

  get maySkipQueue(): boolean {
    return !this.#isOver && this.request.maySkipQueue === true;
  }

  standAt(place: WaiterPlace): void {
    this.#place = place;
  }

  attempt(receiver: Receiver<Answer>, candidate: Candidate | undefined): void {
    this.request.acquisition.attempt(receiver, candidate);
  }

  canInherit(grant: Granted): boolean {
    return this.request.canInherit?.(grant) === true;
  }

  /** Undoes its attempts so far. It goes on waiting. */
  undo(): void {
    void this.request.acquisition.cancel();
  }

  silenceOver(ms: number): LockError | undefined {
    return this.request.acquisition.silenceOver(ms);
  }

  /** Ends with the grant in one synchronous step, so that the caller cannot give up halfway. False if it is of no use. */
  take(grant: Granted): boolean {
    let result: Result | undefined;
    // Accepting may run a listener, whose abort or shutdown would otherwise undo the grant that is being taken.
    this.#isOver = true;
    try {
      result = this.request.accept(grant);
    } finally {
      this.#isOver = result !== undefined;
    }
    if (result === undefined) return false;
    this.#hasWon = true;
    this.#end();
    this.#outcome.resolve(result);
    return true;
  }

  noteWaiting(): void {
    if (this.#since !== undefined) return;
    this.#since = this.clock.now();
    if (!this.#isOver) this.#onEnd = this.request.onWaiting?.(this);
    this.#context?.runInAsyncScope(() => topics.waiting.publish({ name: this.lock.name, kind: this.lock.kind }));
  }

  noteStillWaiting(): void {
    if (this.#since !== undefined) this.request.onStillWaiting?.(this.#since);
  }

  onDeadline(): void {
    this.#isPastDeadline = true;
    this.#place?.onDeadline();
  }

  moveForward(): void {
    if (!this.#isOver) this.#place?.moveForward();
  }

  onAbort(reason: unknown): void {
    this.fail(reason);
  }

  timeOut(): void {
    this.#giveUp(() => this.#outcome.resolve(null));
  }

  fail(error: unknown): void {
    this.#giveUp(() => this.#outcome.reject(error));
  }

  #giveUp(settle: () => void): void {
    if (this.#isOver) return;
    const undone = this.request.acquisition.cancel();
    this.#end();
    if (undone) void atMost(this.clock, GIVE_UP_MS, undone).then(settle);
    else settle();
  }

  #end(): void {
    this.#isOver = true;
    this.#liftLimits?.();
    this.#onEnd?.();
    this.#place?.leave();
  }
}
