import type { Clock } from '../base/clock';
import { getOrCreate } from '../base/maps';
import { Queue } from '../base/queue';
import type { Port } from './port';
import type { Request, Seat } from './request';
import type { RetryingSender, Vigil } from './retrying-sender';
import type { Progress } from './silence';

/** For one master. Redis gets through this many grants in a few tens of milliseconds, and a renewal waits no longer. */
const MOST_GRANTS = 4096;
/** Enough to keep up with renewals over a slow link, and too few for the wait behind them to look like silence. */
const MOST_OTHERS = 16_384;
const MOST_PER_COHORT = 1024;
/** A cluster's nodes may get new addresses at each restart. */
const MOST_LANES = 1024;

/** What a line needs from its throttle. */
interface LineHost {
  readonly clock: Clock;
  readonly sender: RetryingSender;
  send(request: Request): void;
}

/** Requests that began to wait at about the same time. They share a timer, which runs until the last has left. */
class Cohort implements Seat {
  readonly requests: Request[] = [];
  /** For each, how many must have gone from the line that it yields to. */
  readonly marks: number[] = [];
  readonly vigil: Vigil;
  next = 0;
  #left = 0;

  constructor(
    private readonly line: Line,
    private readonly sender: RetryingSender,
  ) {
    this.vigil = sender.beginVigil(this.requests, line);
  }

  get hasRoom(): boolean {
    return this.requests.length < MOST_PER_COHORT && this.vigil.silence.silentMs === 0;
  }

  leave(wasAnswered: boolean): void {
    this.forgetOne();
    this.line.leave(wasAnswered);
  }

  forgetOne(): void {
    if (++this.#left === this.requests.length) this.sender.endVigil(this.vigil);
  }
}

/** A number of seats for requests that are under way, and those that wait for one, in order. */
class Line implements Seat, Progress {
  answers = 0;
  readonly #cohorts = new Queue<Cohort>();
  #lastCohort: Cohort | undefined;
  #underWay = 0;
  /** How many have begun to wait, and how many of those have gone. */
  #come = 0;
  #gone = 0;
  #isAdvancing = false;
  #follower: Line | undefined;

  constructor(
    private readonly host: LineHost,
    private readonly seats: number,
    /** No request overtakes an earlier one of that line, so that an attempt stays behind its lock's release. */
    private readonly leader?: Line,
  ) {
    if (leader) leader.#follower = this;
  }

  add(request: Request): void {
    const { leader } = this;
    if (this.#underWay < this.seats && !this.#lastCohort && !(leader && leader.#lastCohort))
      return this.#seat(request, this);
    if (!this.#lastCohort?.hasRoom) this.#cohorts.push((this.#lastCohort = new Cohort(this, this.host.sender)));
    this.#lastCohort.requests.push(request);
    this.#lastCohort.marks.push(leader ? leader.#come : 0);
    this.#come++;
    request.timeWith(this.#lastCohort.vigil.silence);
  }

  leave(wasAnswered: boolean): void {
    this.#underWay--;
    if (wasAnswered) this.answers++;
    if (!this.#lastCohort) return;
    this.#advance();
    const follower = this.#follower;
    if (!follower) return;
    // With seats to spare, it is waiting for these answers alone.
    if (wasAnswered && follower.#underWay < follower.seats) follower.answers++;
    follower.#advance();
  }

  #seat(request: Request, seat: Seat): void {
    this.#underWay++;
    request.take(seat);
    this.host.send(request);
  }

  #advance(): void {
    // Sending a request may make another leave.
    if (this.#isAdvancing) return;
    this.#isAdvancing = true;
    const { leader } = this;
    for (let cohort = this.#cohorts.first; cohort && this.#underWay < this.seats; cohort = this.#cohorts.first) {
      if (leader && leader.#gone < (cohort.marks[cohort.next] ?? 0)) break;
      const request = cohort.requests[cohort.next++] as Request;
      this.#gone++;
      if (cohort.next === cohort.requests.length && this.#cohorts.shift() === this.#lastCohort)
        this.#lastCohort = undefined;
      if (!request.isSettled || request.isWanted(this.host.clock.now())) this.#seat(request, cohort);
      else cohort.forgetOne();
    }
    this.#isAdvancing = false;
  }
}

/**
 * Limits how much is under way to each master, so that a burst waits here and not in a socket. Here renewals and
 * releases can pass new grants, and the wait counts as silence only while the master answers nothing.
 */
export class Throttle {
  readonly #lanes = new Map<string, { readonly grants: Line; readonly others: Line }>();

  constructor(
    private readonly driver: Port,
    private readonly host: LineHost,
  ) {}

  add(request: Request): void {
    const { key, isGrant } = request.operation;
    const lane = getOrCreate(this.#lanes, this.driver.masterOf(key), this.#newLane);
    (isGrant ? lane.grants : lane.others).add(request);
  }

  /** Later requests find free seats, and so hear at once that the sender is closed. */
  close(): void {
    this.#lanes.clear();
  }

  readonly #newLane = () => {
    // A lane that is forgotten still runs to its end.
    if (this.#lanes.size === MOST_LANES) this.#lanes.clear();
    const others = new Line(this.host, MOST_OTHERS);
    return { others, grants: new Line(this.host, MOST_GRANTS, others) };
  };
}
