const { sleep } = require('../test/support/scope');
const { now } = require('./support');

const WAIT_MS = 10_000;

/** Rounds in which one worker sets a latch, all wait for it, and any of them count it down and read it. */
class LatchRounds {
  /** The latch of the round that is under way. */
  name;
  /** When the latest round began in which every call succeeded. */
  lastCleanRound = -Infinity;
  #trial;
  #dice;
  #abandoned = [];
  #isStopping = false;
  #running;

  constructor(trial, dice) {
    this.#trial = trial;
    this.#dice = dice;
  }

  start() {
    this.#running = this.#repeat();
  }

  /** A `trySetCount` that failed may have set its latch all the same, so those are deleted. */
  async stop() {
    this.#isStopping = true;
    await this.#running;
    for (const name of this.#abandoned) await this.#call(this.#trial.workers[0], name, 'delete');
  }

  async #repeat() {
    for (let round = 1; !this.#isStopping; round++) {
      this.name = `latch-${round}`;
      await this.#play(this.name, this.#dice.for(round));
      await sleep(50);
    }
  }

  async #play(name, dice) {
    const { workers, history } = this.#trial;
    const anyone = (...call) => this.#call(dice.pick(workers), name, ...call);
    const latch = { name, count: dice.between(2, 5), countDowns: [], readings: [], openings: [] };
    const set = await anyone('trySetCount', latch.count);
    if (!succeeded(set)) return void this.#abandoned.push(name);
    history.latches.push(Object.assign(latch, { wasSet: set.value }));

    const waits = workers.map(async (worker) => {
      latch.openings.push(await this.#call(worker, name, 'wait', { waitMs: WAIT_MS }));
    });
    while (latch.countDowns.filter(succeeded).length < latch.count && !this.#trial.isOver) {
      await sleep(dice.between(10, 100));
      latch.countDowns.push(await anyone('countDown'));
      latch.readings.push(await anyone('getCount'));
    }
    await Promise.all(waits);
    if ([...latch.countDowns, ...latch.readings, ...latch.openings].every(succeeded)) this.lastCleanRound = set.from;
  }

  async #call(worker, name, ...call) {
    return { worker: worker.name, from: now(), ...(await worker.call('callLatch', name, ...call)) };
  }
}

const succeeded = (call) => call.until !== undefined;

module.exports = { LatchRounds };
