import type { NotReplicatedError } from '../base/errors';
import { type Place, Queue } from '../base/queue';
import { isOutage, isPassingShortfall } from '../store/failures';
import type { Busy, Gone, Granted, LockRef, Released } from '../store/lock-store';
import { Alarm, type AlarmContext, STREAK_MS } from './alarm';
import type { Waiter, WaiterPlace } from './waiter';

/** An attempt that has had no answer for this long means an outage, not a busy lock. */
const OVERDUE_MS = 1000;
const AFTER_SHORTFALL: Busy = { status: 'busy', retryMs: 50, topic: '' };
/** The winner's release or loss will wake the queue. */
const HELD_HERE: Busy = { status: 'busy', retryMs: Infinity, topic: '' };

/** Sends a release. A quiet one wakes no other client. */
export type SendRelease = (isQuiet: boolean) => Promise<Released | Gone>;

export interface QueueHost extends AlarmContext {
  /** Gives the waiter a queue of its own. */
  readonly isolate: (waiter: Waiter) => void;
  onEmpty(queue: WaitQueue): void;
}

/** A waiter in a queue. */
class Member implements WaiterPlace {
  place: Place<Member> | undefined;
  isAsking = false;
  hasAnswer = false;

  constructor(
    private readonly queue: WaitQueue,
    readonly waiter: Waiter,
    /** How many rounds had begun when it joined. */
    readonly joinedAfter: number,
  ) {}

  leave(): void {
    this.queue.remove(this);
  }

  onDeadline(): void {
    this.queue.expire(this);
  }
}

/**
 * The one acquire loop: a client's waiters for one lock, in order. The queue is either asking Redis on behalf of its
 * first waiters, which is one round, or asleep until its alarm rings. It ends with its last waiter.
 */
export class WaitQueue {
  readonly #members = new Queue<Member>();
  #alarm: Alarm | undefined;
  #rounds = 0;
  #lastAnsweredRound = 0;
  #unanswered = 0;
  /** How many waiters ask in one round. It doubles for as long as all of them win. */
  #width = 1;
  /** Why this round leaves the queue asleep. */
  #obstacle: Busy | undefined;
  /** Something changed during this round, so its answer may be stale. */
  #wasWoken = false;
  #shortfall: NotReplicatedError | undefined;
  #streakEndsAt = 0;
  /** The quiet release that this round's attempt travels with. */
  #handOff: Promise<unknown> | undefined;

  constructor(
    private readonly host: QueueHost,
    readonly lock: LockRef,
  ) {}

  join(waiter: Waiter): void {
    const member = new Member(this, waiter, this.#rounds);
    member.place = this.#members.push(member);
    waiter.standAt(member);
    if (this.#rounds === 0) this.#ask();
    else waiter.noteWaiting();
  }

  remove(member: Member): void {
    const wasFirst = this.#members.first === member;
    if (member.place) this.#members.remove(member.place);
    if (!this.#members.first) {
      this.#alarm?.dispose();
      this.host.onEmpty(this);
    } else if (wasFirst && this.#discipline === 'counted' && this.#unanswered === 0) {
      // The next waiter may want fewer permits.
      this.#ask();
    }
  }

  /** Ends a waiter whose time is up, but never before Redis has given an answer that holds for it. */
  expire(member: Member): void {
    const { waiter } = member;
    const sharesAnswers = this.#discipline !== 'counted';
    if (member.hasAnswer || (sharesAnswers && this.#lastAnsweredRound > member.joinedAfter)) {
      const failure = this.#shortfall ?? this.#members.first?.waiter.silenceOver(OVERDUE_MS);
      if (failure) waiter.fail(failure);
      else waiter.timeOut();
    } else if (!member.isAsking) {
      this.remove(member);
      this.host.isolate(waiter);
    }
  }

  wake(): void {
    if (this.#unanswered > 0) this.#wasWoken = true;
    else if (this.#members.first) this.#ask();
  }

  /**
   * Sends a release by a task of this client. During a streak, the next waiter's attempt travels with it and nobody
   * else is told. After it, the release is announced and the queue sits out.
   */
  passOn(sendRelease: SendRelease): Promise<Released | Gone> {
    const canChoose = this.#discipline === 'exclusive' && this.#unanswered === 0;
    const isQuiet = canChoose && this.host.clock.now() < this.#streakEndsAt;
    const release = sendRelease(isQuiet);
    if (isQuiet) this.#ask(release);
    else if (!canChoose) this.wake();
    else void this.#alarm?.sitOut(release.then(listenersOf, () => 0));
    return release;
  }

  failAll(error: unknown): void {
    // From the back, so that nobody moves up and asks.
    for (const { waiter } of this.#members.toArray().toReversed()) waiter.fail(error);
  }

  get #discipline() {
    return this.lock.traits.discipline;
  }

  #ask(handOff?: Promise<unknown>): void {
    this.#alarm?.clear();
    this.#rounds++;
    this.#handOff = handOff;
    this.#wasWoken = false;
    this.#obstacle = undefined;
    let place = this.#members.firstPlace;
    for (let asked = 0; place && asked < this.#width; asked++, place = place.next) {
      const member = place.item;
      this.#unanswered++;
      member.isAsking = true;
      member.waiter.attempt().then(
        (answer) => this.#onAnswer(member, answer),
        (error: unknown) => this.#onFailure(member, error),
      );
    }
  }

  #onAnswer(member: Member, answer: Granted | Busy): void {
    try {
      if (member.waiter.isOver) return this.#endAttempt(member);
      if (answer.status === 'busy') this.#onObstacle(member, answer);
      else if (member.waiter.take(answer)) this.#onWin(answer);
    } catch (error) {
      member.waiter.fail(error);
    }
    this.#endAttempt(member);
  }

  #onFailure(member: Member, error: unknown): void {
    const { waiter } = member;
    if (waiter.isOver) return this.#endAttempt(member);
    if (isPassingShortfall(error)) {
      waiter.undo();
      this.#shortfall = error;
      this.#onObstacle(member, AFTER_SHORTFALL);
    } else if (isOutage(error)) {
      // One by one, each waiter would add a timeout of its own.
      this.failAll(error);
    } else waiter.fail(error);
    this.#endAttempt(member);
  }

  #onObstacle(member: Member, obstacle: Busy): void {
    const { waiter } = member;
    this.#obstacle = obstacle;
    if (obstacle !== AFTER_SHORTFALL) this.#shortfall = undefined;
    this.#lastAnsweredRound = this.#rounds;
    member.hasAnswer = true;
    // The attempt may have overtaken the release, of which no message will tell.
    this.#handOff?.then(() => this.wake()).catch(() => {});
    if (!waiter.isPastDeadline) waiter.noteWaiting();
    else if (this.#shortfall) waiter.fail(this.#shortfall);
    else waiter.timeOut();
  }

  #onWin(grant: Granted): void {
    this.#shortfall = undefined;
    if (!this.#members.first) return;
    if (this.#discipline === 'together') {
      for (const { waiter, joinedAfter } of this.#members.toArray()) if (joinedAfter < this.#rounds) waiter.take(grant);
    } else if (this.#discipline === 'exclusive') {
      this.#obstacle = HELD_HERE;
      this.#lastAnsweredRound = this.#rounds;
      this.#wasWoken = false;
      this.#alarm?.reset();
      if (!this.#handOff) this.#streakEndsAt = this.host.clock.now() + STREAK_MS;
    }
  }

  #endAttempt(member: Member): void {
    member.isAsking = false;
    const { first } = this.#members;
    if (--this.#unanswered > 0 || !first) return;
    this.#width = this.#obstacle || this.#discipline !== 'counted' ? 1 : this.#width * 2;
    if (!this.#obstacle || this.#wasWoken) return this.#ask();
    this.#alarm ??= new Alarm(this.host, this.lock, () => this.wake());
    this.#alarm.set(this.#obstacle);
    first.waiter.noteStillWaiting();
  }
}

const listenersOf = (result: Released | Gone) => (result.status === 'released' ? result.listeners : 0);
