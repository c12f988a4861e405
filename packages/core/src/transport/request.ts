import type { LockError } from '../base/errors';
import { forward, type Receiver } from '../base/receiver';
import { refusalError, silenceError } from './failures';
import type { DeliveryFacts, Operation } from './operation';
import type { SilenceTimer } from './silence';

const CANCELLED = new Error('The request was cancelled');

/** An operation on its way to Redis, as its sender sees it. */
export interface Pending {
  readonly wasResent: boolean;
  /** Whether it has failed because Redis said no. */
  readonly wasRefused: boolean;
  /** Whether a copy that has had no answer may yet reach the server. */
  readonly hasCopyInFlight: boolean;
  /** Calls `listener` each time such a copy is answered or given up, from when it is settled. */
  onLateCopyEnd(listener: () => void): void;
  /** Ends the resending, and fails it if it is still open. */
  cancel(): void;
  /** An error that says so, if Redis has been silent about it for longer than `ms`. */
  silenceOver(ms: number): LockError | undefined;
}

/** A request's share of what may be under way at once. */
export interface Seat {
  leave(wasAnswered: boolean): void;
}

/** The state of one operation. The methods that {@link Pending} lacks are for the transport alone. */
export class Request<Result = unknown> implements Pending, DeliveryFacts {
  #isSettled = false;
  #hasLanded = false;
  #sentAt = -Infinity;
  #wasResent = false;
  #wasRefused = false;
  #copies = 0;
  #lastFailure: unknown;
  #silence: SilenceTimer | undefined;
  #seat: Seat | undefined;
  #onLateCopyEnd: (() => void) | undefined;

  constructor(
    readonly operation: Operation<Result>,
    /** Hears once. A failure is a {@link LockError}, unless the request was cancelled. */
    private readonly receiver: Receiver<Result>,
    /** Until this time it is sent again, whatever the refusal, even after the receiver has heard of a failure. */
    private readonly persistsUntil = -Infinity,
  ) {}

  get sentAt(): number {
    return this.#sentAt;
  }

  get wasResent(): boolean {
    return this.#wasResent;
  }

  get wasRefused(): boolean {
    return this.#wasRefused;
  }

  get hasCopyInFlight(): boolean {
    return this.#copies > 0;
  }

  get isSettled(): boolean {
    return this.#isSettled;
  }

  get hasLanded(): boolean {
    return this.#hasLanded;
  }

  onLateCopyEnd(listener: () => void): void {
    this.#onLateCopyEnd = listener;
  }

  cancel(): void {
    this.#hasLanded = true;
    this.fail(CANCELLED);
  }

  silenceOver(ms: number): LockError | undefined {
    return !this.#isSettled && (this.#silence?.silentMs ?? 0) >= ms ? this.silenceError() : undefined;
  }

  silenceError(): LockError {
    return silenceError(this.operation.lockName, this.#silence?.silentMs ?? 0, this.#lastFailure);
  }

  /** Whether another copy should be sent. */
  isWanted(now: number): boolean {
    return !this.#isSettled || (!this.#hasLanded && now < this.persistsUntil);
  }

  take(seat: Seat): void {
    this.#seat = seat;
  }

  /** It will not be sent again. */
  leaveSeat(wasAnswered: boolean): void {
    const seat = this.#seat;
    this.#seat = undefined;
    seat?.leave(wasAnswered);
  }

  timeWith(silence: SilenceTimer): void {
    this.#silence = silence;
  }

  beginCopy(now: number): void {
    this.#wasResent ||= this.#sentAt > -Infinity;
    this.#sentAt = now;
    this.#copies++;
  }

  /** Comes before the copy's outcome is given. */
  endCopy(wasResentByClient: boolean): void {
    this.#wasResent ||= wasResentByClient;
    this.#copies--;
    if (this.#isSettled) this.#onLateCopyEnd?.();
  }

  noteFailure(failure: unknown): void {
    this.#lastFailure = failure;
  }

  succeed(reply: unknown): void {
    if (this.#isSettled) return void (this.#hasLanded = true);
    let result: Result;
    try {
      result = this.operation.decode(reply, this);
    } catch (failure) {
      return this.refuse(failure);
    }
    this.#hasLanded = this.#isSettled = true;
    this.receiver.resolve(result);
  }

  refuse(failure: unknown): void {
    this.#wasRefused = true;
    this.fail(refusalError(this.operation.lockName, failure));
  }

  fail(error: Error): void {
    if (this.#isSettled) return;
    this.#isSettled = true;
    // Not at once, since it may fail inside the very call that sends it.
    forward(Promise.reject(error), this.receiver);
  }
}
