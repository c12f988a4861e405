import { NotReplicatedError, RedisUnavailableError } from '../errors';
import { isRefusal, type Shortfall, silenceError } from '../redis/failures';
import type { Request } from '../redis/request';
import { type Place, Queue } from '../support/queue';
import { now } from '../support/time';
import { Alarm, STREAK_MS } from './alarm';
import { Busy, type Target } from './bid';
import type { Hub } from './hub';
import type { Waiter } from './waiter';

/** An attempt that has been unanswered for this long means an outage, not a busy lock. */
const OVERDUE_MS = 1000;
const AFTER_SHORTFALL = new Busy(50);

/** What a line needs from its client. */
export interface LineHost {
  readonly hub: Hub | undefined;
  /** Gives the waiter a line of its own. */
  isolate(waiter: Waiter): void;
  /** Told each time a waiter goes back to sleep. */
  stillWaiting(waiter: Waiter): void;
  remove(line: Line): void;
}

/**
 * The acquire loop: the waiters of one client for one target, in order. The line is either asking Redis on behalf
 * of its first waiters, which is one round, or asleep until its alarm rings. It ends with its last waiter.
 */
export class Line {
  /** Set if the line is one waiter's own, and so is not found by its key. */
  isolation: Place<Line> | undefined;
  readonly #waiters = new Queue<Waiter>();
  #alarm: Alarm | undefined;
  #rounds = 0;
  #lastAnsweredRound = 0;
  #unanswered = 0;
  /** How many waiters ask in one round. It doubles for as long as all of them win. */
  #width = 1;
  /** Why this round leaves the line asleep. */
  #obstacle: Busy | undefined;
  /** Something changed during this round, so its answer may be stale. */
  #wasWoken = false;
  #shortfall: NotReplicatedError | undefined;
  #streakEndsAt = 0;
  /** The quiet release that this round's attempt travels with. */
  #handOff: Request | undefined;

  constructor(
    private readonly host: LineHost,
    readonly target: Target,
  ) {}

  join(waiter: Waiter): void {
    waiter.line = this;
    waiter.place = this.#waiters.push(waiter);
    waiter.joinedAfter = this.#rounds;
    if (this.#rounds === 0) this.#ask();
    else waiter.announceWaiting();
  }

  remove(waiter: Waiter): void {
    const wasFirst = this.#waiters.first === waiter;
    if (waiter.place) this.#waiters.remove(waiter.place);
    if (!this.#waiters.first) {
      this.#alarm?.dispose();
      this.host.remove(this);
    } else if (wasFirst && this.target.discipline === 'counted' && this.#unanswered === 0) {
      // The next waiter may want fewer permits.
      this.#ask();
    }
  }

  /** Ends a waiter whose time is up, but never before Redis has given an answer that holds for it. */
  expire(waiter: Waiter): void {
    const sharesAnswers = this.target.discipline !== 'counted';
    if (waiter.hasAnswer || (sharesAnswers && this.#lastAnsweredRound > waiter.joinedAfter)) {
      const failure = this.#shortfall ?? this.#outage();
      if (failure) waiter.fail(failure);
      else waiter.timeOut();
    } else if (!waiter.request) {
      this.remove(waiter);
      this.host.isolate(waiter);
    }
  }

  wake(): void {
    if (this.#unanswered > 0) this.#wasWoken = true;
    else if (this.#waiters.first) this.#ask();
  }

  /**
   * Sends a release by a task of this client. During a streak, the next waiter's attempt travels with it and nobody
   * else is told. After it, the release is announced and the line sits out.
   */
  passOn(release: (quietly: boolean) => Request): Request {
    const canChoose = this.target.discipline === 'exclusive' && this.#unanswered === 0;
    const quietly = canChoose && now() < this.#streakEndsAt;
    const request = release(quietly);
    if (quietly) this.#ask(request);
    else if (!canChoose) this.wake();
    else void this.#alarm?.sitOut(request.reply.then(Number, () => 0));
    return request;
  }

  failAll(error: unknown): void {
    // From the back, so that nobody moves up and asks.
    for (const waiter of this.#waiters.peek().toReversed()) waiter.fail(error);
  }

  #ask(handOff?: Request): void {
    this.#alarm?.clear();
    this.#rounds++;
    this.#handOff = handOff;
    this.#wasWoken = false;
    this.#obstacle = undefined;
    for (const waiter of this.#waiters.peek(this.#width)) {
      this.#unanswered++;
      waiter.request = waiter.bid.attempt();
      waiter.request.reply.then(
        (result) => this.#onReply(waiter, result),
        (error: unknown) => this.#onFailure(waiter, error),
      );
    }
  }

  /** Reads and hands over in one synchronous step, so that a waiter cannot give up between the two. */
  #onReply(waiter: Waiter, result: unknown): void {
    let answer: unknown;
    try {
      if (!waiter.isOver) answer = waiter.bid.read(result);
    } catch (error) {
      return this.#onFailure(waiter, error);
    }
    if (answer instanceof Busy) this.#onObstacle(waiter, answer);
    else if (answer !== undefined) this.#onWin(waiter, answer);
    this.#endAttempt(waiter);
  }

  #onFailure(waiter: Waiter, error: unknown): void {
    if (waiter.isOver) return this.#endAttempt(waiter);
    if (error instanceof NotReplicatedError && !(error.cause as Shortfall).isPermanent) {
      void waiter.bid.withdraw();
      this.#shortfall = error;
      this.#onObstacle(waiter, AFTER_SHORTFALL);
    } else if (error instanceof RedisUnavailableError && error.cause && !isRefusal(error.cause)) {
      // One by one, each waiter would add a timeout of its own.
      this.failAll(error);
    } else waiter.fail(error);
    this.#endAttempt(waiter);
  }

  #onObstacle(waiter: Waiter, obstacle: Busy): void {
    this.#obstacle = obstacle;
    if (obstacle !== AFTER_SHORTFALL) this.#shortfall = undefined;
    this.#lastAnsweredRound = this.#rounds;
    waiter.hasAnswer = true;
    // The attempt may have overtaken the release, of which no message will tell.
    this.#handOff?.reply.then(() => this.wake()).catch(() => {});
    if (!waiter.isPastDeadline) waiter.announceWaiting();
    else if (this.#shortfall) waiter.fail(this.#shortfall);
    else waiter.timeOut();
  }

  #onWin(waiter: Waiter, prize: unknown): void {
    this.#shortfall = undefined;
    waiter.win(prize);
    if (!this.#waiters.first) return;
    if (this.target.discipline === 'together') {
      for (const other of this.#waiters.peek()) if (other.joinedAfter < this.#rounds) other.win(prize);
    } else if (this.target.discipline === 'exclusive') {
      // The winner's release or loss will wake the line.
      this.#obstacle = new Busy(Infinity);
      this.#lastAnsweredRound = this.#rounds;
      this.#wasWoken = false;
      this.#alarm?.reset();
      if (!this.#handOff) this.#streakEndsAt = now() + STREAK_MS;
    }
  }

  #endAttempt(waiter: Waiter): void {
    waiter.request = undefined;
    const { first } = this.#waiters;
    if (--this.#unanswered > 0 || !first) return;
    this.#width = this.#obstacle || this.target.discipline !== 'counted' ? 1 : this.#width * 2;
    if (!this.#obstacle || this.#wasWoken) return this.#ask();
    this.#alarm ??= new Alarm(this.host.hub, this.target, () => this.wake());
    this.#alarm.set(this.#obstacle);
    this.host.stillWaiting(first);
  }

  #outage(): Error | undefined {
    const request = this.#waiters.first?.request;
    if (!request) return undefined;
    const silentMs = now() - request.madeAt;
    return silentMs > OVERDUE_MS ? silenceError(this.target.name, silentMs, request.lastFailure) : undefined;
  }
}
