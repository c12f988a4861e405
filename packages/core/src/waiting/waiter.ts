import { AsyncResource } from 'node:async_hooks';
import { atMost, type Clock } from '../base/clock';
import { topics } from '../base/events';
import type { CheckedOptions } from '../base/options';
import type { QueueNode } from '../base/queue';
import type { Receiver } from '../base/receiver';
import { shapeKeeper } from '../base/shapes';
import type { Acquisition, Answer, Busy, Candidate, Granted, LockRef, LockStore, Reserved } from '../store/lock-store';
import { enforceLimits, type LimitedWait } from './limits';

/** How long a call that has failed waits for its undo, so that an exit just after it leaves nothing in Redis. */
export const GIVE_UP_MS = 50;

const keepShape = shapeKeeper();

/** What may be done to a call that is waiting. */
export interface WaitControl {
  /** The store's latest answer, if the call waits there. */
  readonly obstacle?: Busy;
  fail(error: unknown): void;
  /** Lets it pass other calls of its client, as far as the kind allows. */
  moveForward?(): void;
}

/** The queue of one client's waiters for one lock, as a waiter sees it. */
export interface LocalQueue {
  readonly isListening: boolean;
  /** Returns whether any are left. */
  remove(waiter: Waiter): boolean;
  expire(waiter: Waiter): void;
  moveForward(waiter: Waiter): void;
  onAnswer(waiter: Waiter, answer: Answer): void;
  onFailure(waiter: Waiter, error: unknown): void;
  onOffer(waiter: Waiter, offer: Granted | Reserved): void;
}

/** All of one client's waiters, as each of them and their queues see them. */
export interface WaiterIndex {
  readonly store: LockStore;
  readonly clock: Clock;
  readonly pollMs: number;
  /** For how many locks the client is waiting. */
  readonly lockCount: number;
  /** For how much longer a task of this client that holds the lock may pass it to another. */
  sliceLeftMs(lock: LockRef): number;
  /** How many attempts the client has made. It numbers them. */
  attempts: number;
  /** Makes the waiter's queue, if it has been alone so far. */
  queueOf(waiter: Waiter): LocalQueue;
  remove(waiter: Waiter): void;
}

/** One call that wants a lock. It ends exactly once. A subclass says what it asks the store for, and what it makes of a grant. */
export abstract class Waiter<Result = unknown> implements Receiver<Answer>, Candidate, LimitedWait, WaitControl {
  isPastDeadline: boolean;
  isOver = false;
  hasWon = false;
  /** The number of its attempt that is under way, or 0. */
  openAttempt = 0;
  /** The number of the client's last attempt before this call. */
  readonly joinedAfter: number;
  /** The id to which the store may have granted the lock, unheard as yet. */
  holderId: string | undefined;

  // The state that its WaitQueue keeps here. A call that finds the lock free never has a queue.
  queue: LocalQueue | undefined;
  node: QueueNode<Waiter> | undefined;
  inheritedTicket = 0;
  /** Whether the lock may have changed during the current attempt, so that a "busy" would be stale. */
  wasWoken = false;
  /** Whether the store's queue has said that its turn has come, since it last found the lock busy. */
  wasOffered = false;
  /** The latest answer that has kept it waiting. */
  obstacle: Busy | undefined;
  /** Set if another task of this client has left it the lock: the end of that task's slice. */
  sliceEndsAt: number | undefined;

  #outcome!: Receiver<unknown>;
  #acquisition: Acquisition | undefined;
  /** Its latest undo. */
  #undone: Promise<unknown> | undefined;
  /** When it was found to have to wait. */
  #since: number | undefined;
  #onEnd: (() => void) | undefined;
  #liftLimits: (() => void) | undefined;
  /** The caller's async context, for listeners. An answer comes in that of whoever began its batch. */
  readonly #context = topics.waiting.hasSubscribers ? new AsyncResource('relatch') : undefined;

  constructor(
    protected readonly index: WaiterIndex,
    readonly lock: LockRef,
    readonly options: CheckedOptions,
  ) {
    this.isPastDeadline = options.waitMs === 0;
    this.joinedAfter = index.attempts;
  }

  /** Begins its attempts, under a new holder id. */
  protected abstract acquire(): Acquisition;
  /** Makes the result from a grant, or returns `undefined` to ask again. It may throw. */
  protected abstract accept(grant: Granted): Result | undefined;
  /** Whether a grant of `lock` that was made to another task of this client gives it all that it asks for. */
  canInherit?(grant: Granted, lock: LockRef): boolean;
  /** Whether it may have the lock ahead of other clients, within its client's slice. */
  maySkipQueue?(): boolean;
  /** Called once, when the call turns out to have to wait. What it returns is called when that is over. */
  protected onWaiting?(): (() => void) | undefined;
  /** Called now and then while the call goes on waiting. */
  protected onStillWaiting?(since: number): void;

  get acquisition(): Acquisition {
    return (this.#acquisition ??= this.acquire());
  }

  get isListening(): boolean {
    return this.queue?.isListening === true;
  }

  /** Whether the store has yet to hear of it. */
  get isNew(): boolean {
    return this.openAttempt === 0 && !this.obstacle && !this.isOver;
  }

  /** Starts the deadline. `outcome` gets `null` if the lock is still busy then. */
  begin(outcome: Receiver<Result | null>): void {
    this.#outcome = outcome;
    this.#liftLimits = enforceLimits(this.index.clock, this.options, this);
    // A signal's listeners are the application's, and must not be kept in memory.
    if (!this.options.signal) keepShape(this);
  }

  ask(): void {
    // A listener that runs while it takes a grant may wake it.
    if (this.isOver) return;
    this.openAttempt = ++this.index.attempts;
    this.wasWoken = false;
    // Most locks are free, and an attempt that wants no place is shorter.
    const wantsPlace = !this.isPastDeadline && (this.queue !== undefined || !this.lock.traits.sharesPlace);
    this.acquisition.attempt(this, wantsPlace ? this : undefined);
  }

  /** Takes the answer to an attempt. */
  resolve(answer: Answer): void {
    if (this.isOver) return;
    if (this.queue || answer.status !== 'granted') this.index.queueOf(this).onAnswer(this, answer);
    else if (!this.take(answer)) this.ask();
  }

  /** Takes the failure of an attempt. */
  reject(error: unknown): void {
    if (!this.isOver) this.index.queueOf(this).onFailure(this, error);
  }

  onOffer(offer: Granted | Reserved): void {
    if (!this.isOver) this.index.queueOf(this).onOffer(this, offer);
  }

  /** Ends with the grant in one synchronous step, so that the caller cannot give up halfway. False if it is of no use. */
  take(grant: Granted): boolean {
    let result: Result | undefined;
    // Accepting may run a listener, whose abort or shutdown would otherwise undo the grant that is being taken.
    this.isOver = true;
    try {
      result = this.accept(grant);
    } catch (error) {
      this.isOver = false;
      this.fail(error);
      return false;
    }
    this.isOver = this.hasWon = result !== undefined;
    if (!this.hasWon) return false;
    this.#end();
    this.#outcome.resolve(result);
    return true;
  }

  /** Undoes its attempts so far, and returns its latest undo. Later attempts get a new holder id, which no late undo can remove. */
  undo(): Promise<unknown> | undefined {
    const acquisition = this.#acquisition;
    this.#acquisition = undefined;
    return (this.#undone = acquisition?.cancel() ?? this.#undone);
  }

  /** An error that says so, if its attempt has had no answer for `ms`. */
  silenceOver(ms: number): Error | undefined {
    return this.#acquisition?.silenceOver?.(ms);
  }

  noteWaiting(): void {
    if (this.#since !== undefined) return;
    this.#since = this.index.clock.now();
    if (!this.isOver) this.#onEnd = this.onWaiting?.();
    this.#context?.runInAsyncScope(() => topics.waiting.publish({ name: this.lock.name, kind: this.lock.kind }));
  }

  noteStillWaiting(): void {
    if (this.#since !== undefined) this.onStillWaiting?.(this.#since);
  }

  onDeadline(): void {
    this.isPastDeadline = true;
    this.queue?.expire(this);
  }

  moveForward(): void {
    this.queue?.moveForward(this);
  }

  timeOut(): void {
    this.#giveUp(() => this.#outcome.resolve(null));
  }

  fail(error: unknown): void {
    this.#giveUp(() => this.#outcome.reject(error));
  }

  #giveUp(settle: () => void): void {
    if (this.isOver) return;
    const undone = this.undo();
    this.#end();
    if (undone) void atMost(this.index.clock, GIVE_UP_MS, undone).then(settle);
    else settle();
  }

  #end(): void {
    this.isOver = true;
    this.#liftLimits?.();
    this.#onEnd?.();
    this.index.remove(this);
  }
}
