import type { Request } from '../redis/request';
import type { Terms } from '../settings';
import type { Place } from '../support/queue';
import { atMost, now, WITHDRAW_MS } from '../support/time';
import { topics } from '../telemetry';
import type { Bid } from './bid';
import { enforceLimits, type Limited } from './limits';
import type { Line } from './line';

/** One call in a {@link Line}. It ends exactly once. */
export class Waiter<Prize = unknown> implements Limited {
  readonly since = now();
  /** The prize, or `null` if the target was still busy at the deadline. */
  readonly outcome: Promise<Prize | null>;
  line: Line | undefined;
  place: Place<Waiter> | undefined;
  /** The number of rounds that the line had begun when this waiter joined it. */
  joinedAfter = 0;
  /** Its attempt that is under way. */
  request: Request | undefined;
  hasAnswer = false;
  isPastDeadline: boolean;
  isOver = false;
  isReportedStalled = false;
  #isAnnounced = false;
  #resolve!: (prize: unknown) => void;
  #reject!: (error: unknown) => void;
  readonly #liftLimits: (() => void) | undefined;

  constructor(
    readonly bid: Bid<Prize>,
    terms: Terms,
  ) {
    this.outcome = new Promise((resolve, reject) => {
      this.#resolve = resolve as (prize: unknown) => void;
      this.#reject = reject;
    });
    this.isPastDeadline = terms.waitMs === 0;
    this.#liftLimits = enforceLimits(terms, this);
  }

  onDeadline(): void {
    this.isPastDeadline = true;
    this.line?.expire(this);
  }

  onAbort(reason: unknown): void {
    this.fail(reason);
  }

  announceWaiting(): void {
    if (this.#isAnnounced || !topics.waiting.isHeard) return;
    this.#isAnnounced = true;
    topics.waiting.publish({ name: this.bid.target.name, kind: this.bid.target.label });
  }

  win(prize: Prize): void {
    this.#end();
    this.#resolve(prize);
  }

  timeOut(): void {
    this.#withdraw(() => this.#resolve(null));
  }

  fail(error: unknown): void {
    this.#withdraw(() => this.#reject(error));
  }

  #withdraw(settle: () => void): void {
    if (this.isOver) return;
    const withdrawn = this.bid.withdraw();
    this.#end();
    if (withdrawn && this.bid.target.discipline === 'placed') void atMost(WITHDRAW_MS, withdrawn).then(settle);
    else settle();
  }

  #end(): void {
    this.isOver = true;
    this.#liftLimits?.();
    this.line?.remove(this);
  }
}
