const { LockError } = require('../../dist');
const { sleep } = require('../../test/support/scope');
const { LEASE_MS } = require('../settings');
const { now } = require('../support');
const { Turn } = require('./turn');
const { WORKLOADS } = require('./workloads');

/** Runs every workload in a loop of its own, and reports the errors that they meet. */
class Shift {
  /** Holders keep their locks until then. */
  lingerUntil = 0;
  #dice;
  #lastId = 0;
  #loops = [];
  #stopping = new AbortController();
  /** For each workload, when its latest complete turn began. */
  #lastTurns = new Map();

  constructor(name, locks, runner, dice) {
    this.name = name;
    this.locks = locks;
    this.runner = runner;
    this.#dice = dice;
  }

  start() {
    this.#loops = Object.keys(WORKLOADS).map((workload) => this.#repeat(workload));
  }

  /** Waiters are not aborted: each must get its lock, or its answer, as the others finish. */
  async stop() {
    this.#stopping.abort();
    await Promise.all(this.#loops);
  }

  linger(ms) {
    this.lingerUntil = now() + ms;
  }

  /** The workloads that have not begun and completed a turn since `time`. */
  idleSince(time) {
    return Object.keys(WORKLOADS).filter((workload) => !(this.#lastTurns.get(workload) >= time));
  }

  /** Unique across processes, and so fit to be the number that a hold adds. */
  newId() {
    return Number(this.name.split('#')[1]) * 1e9 + ++this.#lastId;
  }

  /** Resolves with 'done', or with the code of the error that ended the turn. */
  async runOnce(workload, options = {}, dice = this.#dice) {
    try {
      await WORKLOADS[workload](new Turn(this, workload, options, dice));
      return 'done';
    } catch (error) {
      return options.signal?.aborted && error === options.signal.reason ? 'aborted' : this.#report(workload, error);
    }
  }

  /** Tries once for a lock, and keeps it until `ms` from now on a lease that needs no renewal. */
  async occupy(name, ms) {
    const leaveAt = now() + ms;
    const turn = new Turn(this, 'across a crash', { waitMs: 0, leaseMs: ms + LEASE_MS }, this.#dice);
    const work = (hold) => turn.stay(turn.watch(hold, { names: [name] }), leaveAt);
    await this.locks
      .getLock(name)
      .withLock(work, turn.options)
      .catch((error) => this.#report('across a crash', error));
  }

  /** The result has `until` only if the call succeeded. */
  async callLatch(name, method, args) {
    try {
      return { value: await this.locks.getCountDownLatch(name)[method](...args), until: now() };
    } catch (error) {
      return { code: this.#report('latch', error) };
    }
  }

  async #repeat(workload) {
    const dice = this.#dice.for(workload);
    for (let turn = 0; !this.#stopping.signal.aborted; turn++) {
      const turnDice = dice.for(turn);
      const began = now();
      const outcome = await this.runOnce(workload, drawOptions(turnDice), turnDice);
      if (outcome === 'done') this.#lastTurns.set(workload, began);
      await sleep(turnDice.between(50, 400));
    }
  }

  #report(workload, error) {
    const [code, message] = error instanceof LockError ? [error.code, error.message] : ['OTHER', error.stack];
    this.runner.tell('error', { workload, code, message, at: now() });
    return code;
  }
}

/** Mostly none. The rest make calls give up at awkward moments, or do without renewal. */
function drawOptions(dice) {
  if (dice.chance(0.7)) return {};
  return dice.pick([
    () => ({ waitMs: 0 }),
    () => ({ waitMs: dice.between(1, 200) }),
    () => ({ signal: AbortSignal.timeout(dice.between(0, 20)) }),
    () => ({ leaseMs: LEASE_MS }),
  ])();
}

module.exports = { Shift };
