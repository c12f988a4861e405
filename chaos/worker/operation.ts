import type { AcquireOptions, LockClient } from '@relatch/client';
import { sleep } from '../../test/support/scope';
import type { Activity, Events } from '../events';
import type { MainApi, WorkerApi } from '../protocol';
import type { Random } from '../random';
import type { Rpc } from '../rpc';
import { now } from '../support';
import { entryNow } from './wire';

const SAMPLE_EVERY_MS = 20;
const REPORT_EVERY_MS = 100;

export type MainProcess = Rpc<WorkerApi, MainApi>;

/** What the operations of one worker share. */
export interface WorkerState {
  readonly locks: LockClient;
  readonly main: MainProcess;
  /** The length of fixed leases and of tickets. */
  readonly fixedLeaseMs: number;
  /** Holders keep their locks until then. */
  readonly holdUntil: number;
  /** Unique across processes, and so fit to be the number that a hold adds. */
  newId(): number;
  /** Records that `workload` has completed a call which it made at `askedAt`. */
  noteProgress(workload: Activity, askedAt: number): void;
}

/** A hold, or a leader's term. */
interface Tracked {
  readonly isValid: boolean;
  readonly token?: number;
}

type HoldDescription = Omit<Events['hold'], 'from' | 'until'>;
/** A hold's names, and whatever else the checker needs for its kind. */
type HoldFacts = Omit<HoldDescription, 'id' | 'token' | 'workload'> & { workload?: Activity };

/** One pass through a workload: what it may use, and the work that it does under a lock. */
export class Operation {
  readonly beganAt = now();
  readonly locks: LockClient;
  readonly options: AcquireOptions;
  readonly fixedLeaseMs: number;
  readonly random: Random;
  readonly #worker: WorkerState;
  readonly #workload: Activity;

  constructor(worker: WorkerState, workload: Activity, options: AcquireOptions, random: Random) {
    this.#worker = worker;
    this.fixedLeaseMs = worker.fixedLeaseMs;
    this.#workload = workload;
    this.locks = worker.locks;
    this.options = options;
    this.random = random;
  }

  /** For an operation of many calls, each of which shows that its workload is not stuck. */
  noteProgress(askedAt: number): void {
    this.#worker.noteProgress(this.#workload, askedAt);
  }

  /** Starts the record of a hold. */
  track(hold: Tracked, facts: HoldFacts): HoldTracker {
    const token = hold.token;
    const [id, workload] = [this.#worker.newId(), this.#workload];
    const description = { id, workload, token, askedAt: this.beganAt, entry: entryNow(facts.names), ...facts };
    return new HoldTracker(hold, description, this.#worker.main);
  }

  /**
   * Adds a number to a set by read, pause and write. It writes even if the lock is gone by then, as does any
   * holder that is paused after its last check.
   */
  async update(tracker: HoldTracker, set: string): Promise<void> {
    const { main } = this.#worker;
    const { id, token = null } = tracker.description;
    const version = await main.call('read', set, token);
    await this.keep(tracker);
    if (typeof version === 'number') await main.call('write', set, token, version, id);
    tracker.report();
  }

  /** Keeps a hold for a moment, or as long as the main process wants, and notes how long it is valid. */
  async keep(tracker: HoldTracker, leaveAt = now() + this.random.between(10, 60)): Promise<void> {
    while (tracker.sample() && now() < Math.max(leaveAt, this.#worker.holdUntil)) await sleep(SAMPLE_EVERY_MS);
    tracker.report();
  }

  /** Only a hold that is still valid promises anything about re-entry. */
  reportReentry(outer: HoldTracker, expected: string, seen: string): void {
    if (!outer.sample()) return;
    const [workload, from, until] = [this.#workload, this.beganAt, now()];
    this.#worker.main.notify('record', 'reentry', { workload, expected, seen, from, until });
  }
}

/** Records an interval during which a hold was certainly valid. */
class HoldTracker {
  readonly description: HoldDescription;
  readonly #hold: Tracked;
  readonly #main: MainProcess;
  #valid: { from: number; until: number } | undefined;
  #reportedUntil = -Infinity;

  constructor(hold: Tracked, description: HoldDescription, main: MainProcess) {
    this.#hold = hold;
    this.#main = main;
    this.description = description;
    this.sample();
  }

  /** The clock is read after the grant and before `isValid`, so a pause can only shorten the interval. */
  sample(): boolean {
    const time = now();
    if (!this.#hold.isValid) return false;
    this.#valid = { from: this.#valid?.from ?? time, until: time };
    if (time > this.#reportedUntil + REPORT_EVERY_MS) this.#send();
    return true;
  }

  report(): void {
    this.sample();
    this.#send();
  }

  #send(): void {
    if (!this.#valid || this.#valid.until <= this.#reportedUntil) return;
    this.#reportedUntil = this.#valid.until;
    this.#main.notify('record', 'hold', { ...this.description, ...this.#valid });
  }
}
