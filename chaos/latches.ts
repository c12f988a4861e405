import { sleep } from '../test/support/scope';
import { now } from './support';
import { succeeded } from './check/latches';
import { latchResult } from './events';
import type { History, LatchCall, LatchRecord } from './history';
import { limitFor } from './limits';
import type { LatchRequest } from './protocol';
import type { Random } from './random';
import { LEASE_MS } from './settings';
import type { Worker } from './workers';

const WAIT_MS = 10_000;

/** What the rounds need of their trial. */
interface Participants {
  readonly workers: Worker[];
  readonly history: History;
  readonly isOver: boolean;
}

/** Rounds in which one worker sets a latch, all wait for it, and any of them count it down and read it. */
export class LatchRounds {
  /** The latch of the round that is under way. */
  name = 'latch-1';
  /** When the latest round began in which every call succeeded. */
  lastCleanRound = -Infinity;
  readonly #trial: Participants;
  readonly #random: Random;
  readonly #rounds: { name: string; from: number; until: number; isSet: boolean }[] = [];
  #isStopping = false;
  #running: Promise<void> | undefined;

  constructor(trial: Participants, random: Random) {
    this.#trial = trial;
    this.#random = random;
  }

  start() {
    this.#running = this.#repeat();
  }

  /**
   * A `trySetCount` that failed may have set its latch all the same, and a stated limit may have undone a
   * `countDown` or repeated a late `trySetCount`. So those latches are deleted.
   */
  async stop() {
    this.#isStopping = true;
    await this.#running;
    const { workers, history } = this.#trial;
    const doubtful = this.#rounds.filter(
      ({ from, until, isSet }) => !isSet || limitFor(history.limitPeriods, 'wrong latch', from, until + LEASE_MS),
    );
    await Promise.all(doubtful.map(({ name }) => this.#call(workers[0]!, name, { method: 'delete' })));
  }

  async #repeat() {
    for (let round = 1; !this.#isStopping; round++) {
      this.name = `latch-${round}`;
      const from = now();
      const isSet = await this.#runRound(this.name, this.#random.for(round));
      this.#rounds.push({ name: this.name, from, until: now(), isSet });
      await sleep(50);
    }
  }

  /** Resolves with whether the latch was set. */
  async #runRound(name: string, random: Random): Promise<boolean> {
    const { workers, history } = this.#trial;
    const anyone = (request: LatchRequest) => this.#call(random.pick(workers), name, request);
    const count = random.between(2, 5);
    const set = await anyone({ method: 'trySetCount', count });
    if (!succeeded(set)) return false;
    const latch: LatchRecord = {
      name,
      count,
      from: set.from,
      wasSet: set.value === 1,
      countDowns: [],
      readings: [],
      openings: [],
    };
    history.latches.push(latch);

    const waits = workers.map(async (worker) => {
      latch.openings.push(await this.#call(worker, name, { method: 'wait', waitMs: WAIT_MS }));
    });
    while (latch.countDowns.filter(succeeded).length < latch.count && !this.#trial.isOver) {
      await sleep(random.between(10, 100));
      latch.countDowns.push(await anyone({ method: 'countDown' }));
      latch.readings.push(await anyone({ method: 'getCount' }));
    }
    await Promise.all(waits);
    if ([...latch.countDowns, ...latch.readings, ...latch.openings].every(succeeded)) this.lastCleanRound = set.from;
    return true;
  }

  async #call(worker: Worker, name: string, request: LatchRequest): Promise<LatchCall> {
    const from = now();
    const result = (await worker.call('callLatch', name, request)) ?? {};
    return { worker: worker.name, from, ...latchResult(result, request.method) };
  }
}
