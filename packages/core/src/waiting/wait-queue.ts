import type { NotReplicatedError } from '../base/errors';
import { Queue } from '../base/queue';
import { isOutage, isPassingShortfall } from '../store/failures';
import type { Answer, Busy, Granted, LockRef, LockStore, Reserved } from '../store/lock-store';
import { Alarm } from './alarm';
import { Latecomers } from './latecomers';
import type { LocalQueue, Waiter, WaiterIndex } from './waiter';

/** An attempt that has had no answer for this long means an outage, not a busy lock. */
const OVERDUE_MS = 1000;
const AFTER_SHORTFALL: Busy = { status: 'busy', retryMs: 50, ticket: 0, ahead: 0 };

interface UnconfirmedGrant {
  readonly error: NotReplicatedError;
  /** The number of the last attempt that was made before the grant's undo had landed. */
  undoneAfter: number;
}

/**
 * The one acquire loop: a client's waiters for one lock, in order. Each has a place in the store's queue, or they line
 * up behind the place of the first. Only the first asks again and again, which keeps all their places alive.
 */
export class WaitQueue implements LocalQueue {
  readonly #waiters = new Queue<Waiter>();
  readonly #alarm: Alarm;
  /** The number of the latest attempt that found the lock busy. */
  #lastBusy = 0;
  /** How many waiters `#askMore` has ask at once. It doubles for as long as none of them finds the lock busy. */
  #width = 1;
  /** Set while grants are being undone for want of replicas. A waiter that times out meanwhile gets its error. */
  #shortfall: UnconfirmedGrant | undefined;
  /** Only for waiters that have a place each. */
  #latecomers: Latecomers | undefined;

  constructor(
    readonly lock: LockRef,
    private readonly index: WaiterIndex,
  ) {
    this.#alarm = new Alarm(index, lock, () => this.wake());
  }

  /** Begins to listen before the first attempt, which costs nothing if the client watches the lock already. */
  listen(): void {
    this.#alarm.listen();
  }

  get isListening(): boolean {
    return this.#alarm.isListening;
  }

  get waiters(): Waiter[] {
    return this.#waiters.toArray();
  }

  /** Puts a waiter at the back, and sees to it that it gets an answer. */
  add(waiter: Waiter): void {
    waiter.queue = this;
    waiter.node = this.#waiters.push(waiter);
    if (waiter.openAttempt > 0) return;
    // A call that will not wait needs the store's answer, not its neighbours'.
    if (waiter.isPastDeadline) return this.#ask(waiter);
    if (this.#latecomers?.areHeldBack) this.#latecomers.add(waiter);
    else if (!this.lock.traits.sharesPlace) return this.#ask(waiter);
    else if (this.#waiters.first === waiter) this.#moveUp(waiter);
    if (waiter.openAttempt === 0) waiter.noteWaiting();
  }

  remove(waiter: Waiter): boolean {
    const wasFirst = this.#waiters.first === waiter;
    if (waiter.node) this.#waiters.remove(waiter.node);
    const next = this.#waiters.first;
    if (!next) {
      this.#alarm.dispose();
      this.#latecomers?.letAsk();
    } else if (wasFirst) this.#replaceFirst(waiter, next);
    return next !== undefined;
  }

  /** Ends a waiter whose time is up, but never before the store has given an answer that holds for it. */
  expire(waiter: Waiter): void {
    if (waiter.obstacle || (this.lock.traits.sharesPlace && this.#lastBusy > waiter.joinedAfter)) {
      const failure = this.#shortfall?.error ?? this.#waiters.first?.silenceOver(OVERDUE_MS);
      if (failure) waiter.fail(failure);
      else waiter.timeOut();
    } else if (waiter.openAttempt === 0) this.#ask(waiter);
  }

  /** Puts a waiter second, unless it has a place in the store. The first stays, since it has the client's place. */
  moveForward(waiter: Waiter): void {
    const first = this.#waiters.firstNode;
    if (!first || !waiter.node || waiter.node === first || !waiter.isNew) return;
    this.#waiters.remove(waiter.node);
    waiter.node = this.#waiters.insertAfter(first, waiter);
  }

  onAnswer(waiter: Waiter, answer: Answer): void {
    if (answer.status === 'busy') return this.#onBusy(waiter, answer);
    waiter.openAttempt = 0;
    if (answer.status === 'reserved') this.onOffer(waiter, answer);
    else this.#grant(waiter, answer);
  }

  onFailure(waiter: Waiter, error: unknown): void {
    if (isPassingShortfall(error)) {
      const shortfall = (this.#shortfall = { error, undoneAfter: Infinity });
      void Promise.resolve(waiter.undo()).then(() => (shortfall.undoneAfter = this.index.attempts));
      this.#onBusy(waiter, AFTER_SHORTFALL);
    } else if (isOutage(error)) {
      // All fail together: if they asked in turn, each would wait for a command timeout of its own.
      this.failAll(error);
    } else waiter.fail(error);
  }

  onOffer(waiter: Waiter, offer: Granted | Reserved): void {
    waiter.wasOffered = true;
    if (offer.status === 'reserved') this.#ask(waiter);
    else this.#grant(waiter, offer);
  }

  wake(): void {
    const { first } = this.#waiters;
    if (first && first.openAttempt > 0) first.wasWoken = true;
    else if (first) this.#ask(first);
  }

  /** Gives a lease on `lock` that a task of this client is done with to the first waiter. Returns whether that took it. */
  pass(grant: Granted, sliceEndsAt: number, lock: LockRef): boolean {
    const { first } = this.#waiters;
    const { sharesPlace } = this.lock.traits;
    // A place that others share is worth more than one turn. A waiter whose first answer is still to come may need no help.
    const isInNeed = first?.isNew || (!sharesPlace && first?.obstacle !== undefined && !first.isOver);
    if (!isInNeed || !first.canInherit?.(grant, lock)) return false;
    if (!sharesPlace)
      (this.#latecomers ??= new Latecomers(this.index.clock, (each) => this.#ask(each))).holdBackUntil(sliceEndsAt);
    first.sliceEndsAt = sliceEndsAt;
    first.wasOffered = true;
    if (!first.take(grant)) return false;
    void first.undo();
    return true;
  }

  /** Releases a holder to the first waiter, which needs a lease of its own. Returns false if that must queue instead. */
  handOver(sliceEndsAt: number, ...release: Parameters<LockStore['release']>): boolean {
    const { first } = this.#waiters;
    if (!this.lock.traits.sharesPlace || !first?.isNew || !first.maySkipQueue?.()) return false;
    if (!first.acquisition.takeOver) return false;
    first.acquisition.takeOver(...release);
    first.sliceEndsAt = sliceEndsAt;
    this.#ask(first);
    return true;
  }

  /** Has `send` release the lock for a task of this client, in the way that is quickest for the next. */
  release(send: () => void): void {
    const { first } = this.#waiters;
    this.#latecomers?.letAsk();
    // The first waiter joins the store's queue now, so that the release finds it there.
    if (first?.isNew) this.#ask(first);
    send();
    if (!this.isListening || (first?.openAttempt === 0 && first.obstacle?.ahead === 0)) this.wake();
  }

  failAll(error: unknown): void {
    // From the back, so that nobody moves up and asks.
    for (const waiter of this.#waiters.toArray().toReversed()) waiter.fail(error);
  }

  #replaceFirst(last: Waiter, next: Waiter): void {
    // The next waiter keeps the client's place. Otherwise a client whose waiters keep timing out would never reach the front.
    if (!last.hasWon && next.isNew) next.inheritedTicket = last.obstacle?.ticket ?? last.inheritedTicket;
    if (last.hasWon && last.obstacle && !last.wasOffered && !this.lock.traits.isExclusive) this.#askMore();
    else this.#moveUp(next);
  }

  /** Sees to it that the new `first` is asking, or will be woken. */
  #moveUp(first: Waiter): void {
    if (first.openAttempt > 0 || (first.isNew && this.#latecomers?.areHeldBack)) return;
    const sliceMs = first.isNew ? this.index.sliceLeftMs(this.lock) : 0;
    const { isSet } = this.#alarm;
    if (sliceMs > 0) {
      if (!isSet) this.#alarm.ringIn(sliceMs);
    } else if (!isSet || !first.obstacle?.ticket) this.#ask(first);
  }

  /** The first got in though it had no offer, so those behind it may have missed their messages too. */
  #askMore(): void {
    let node = this.#waiters.firstNode;
    if (node?.item.openAttempt !== 0) return;
    for (let asked = 0; node && asked < this.#width; asked++, node = node.next) {
      if (node.item.openAttempt === 0) this.#ask(node.item);
    }
    this.#width *= 2;
  }

  #ask(waiter: Waiter): void {
    if (waiter === this.#waiters.first) this.#alarm.clear();
    waiter.ask();
  }

  #grant(waiter: Waiter, grant: Granted): void {
    this.#shortfall = undefined;
    this.#alarm.resetBackoff();
    if (this.lock.traits.sharesPlace && waiter === this.#waiters.first) this.#alarm.clear();
    if (!waiter.take(grant)) this.#ask(waiter);
  }

  #onBusy(waiter: Waiter, obstacle: Busy): void {
    const hasLostPlace = waiter.obstacle !== undefined && waiter.obstacle.ticket !== obstacle.ticket;
    // An earlier attempt may have overtaken the undo, and met that very grant.
    if (this.#shortfall && waiter.openAttempt > this.#shortfall.undoneAfter) this.#shortfall = undefined;
    this.#lastBusy = Math.max(this.#lastBusy, waiter.openAttempt);
    this.#width = 1;
    waiter.openAttempt = 0;
    waiter.obstacle = obstacle;
    waiter.wasOffered = false;
    if (waiter.isPastDeadline) return this.#shortfall ? waiter.fail(this.#shortfall.error) : waiter.timeOut();
    if (waiter === this.#waiters.first) {
      this.#sleep(waiter, obstacle);
      if (hasLostPlace && obstacle.ticket > 0 && !this.lock.traits.sharesPlace) this.#askForLostPlaces(waiter);
      waiter.noteStillWaiting();
    }
    waiter.noteWaiting();
  }

  #sleep(first: Waiter, obstacle: Busy): void {
    const wasListening = this.#alarm.isListening;
    this.#alarm.set(obstacle);
    // A message may have been missed between the attempt and the moment at which this queue began to listen.
    if (first.wasWoken || (!wasListening && this.isListening)) this.#ask(first);
  }

  /** The store has lost the place of `first`, and so most likely those of the others. */
  #askForLostPlaces(first: Waiter): void {
    for (const waiter of this.#waiters.toArray()) if (waiter !== first && waiter.openAttempt === 0) this.#ask(waiter);
  }
}
