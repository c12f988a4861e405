const { sleep } = require('../../test/support/scope');
const { now } = require('../support');

const LOOK_EVERY_MS = 20;
const REPORT_EVERY_MS = 100;

/** One pass through a workload: what it may use, and the work that it does under a lock. */
class Turn {
  #shift;
  #workload;

  constructor(shift, workload, options, dice) {
    this.#shift = shift;
    this.#workload = workload;
    this.locks = shift.locks;
    this.options = options;
    this.dice = dice;
  }

  /** Starts the record of a hold. `facts` are its `names`, and whatever else the checker needs for its kind. */
  watch(hold, facts) {
    const record = { id: this.#shift.newId(), workload: this.#workload, token: hold.token, ...facts };
    return new Watch(hold, record, this.#shift.runner);
  }

  /**
   * Adds a number to a set by read, pause and write. It writes even if the lock is gone by then, as does any
   * holder that is paused after its last check.
   */
  async update(watch, set) {
    const { runner } = this.#shift;
    const { id, token = null } = watch.record;
    const version = await runner.call('read', set, token);
    await this.stay(watch);
    if (version !== null) await runner.call('write', set, token, version, id);
    watch.report();
  }

  /** Keeps a hold for a moment, or as long as the runner wants it to linger, and notes how long it is valid. */
  async stay(watch, leaveAt = now() + this.dice.between(10, 60)) {
    while (watch.look() && now() < Math.max(leaveAt, this.#shift.lingerUntil)) await sleep(LOOK_EVERY_MS);
    watch.report();
  }

  /** Only a hold that is still valid promises anything about re-entry. */
  reportReentry(outer, expected, seen) {
    if (outer.look()) this.#shift.runner.tell('reentry', { workload: this.#workload, expected, seen });
  }
}

/** Records an interval during which a hold was certainly valid. */
class Watch {
  #hold;
  #runner;
  #reportedUntil = -Infinity;

  constructor(hold, record, runner) {
    this.#hold = hold;
    this.#runner = runner;
    this.record = record;
    this.look();
  }

  /** The clock is read after the grant and before `isValid`, so a pause can only shorten the interval. */
  look() {
    const time = now();
    if (!this.#hold.isValid) return false;
    this.record.from ??= time;
    this.record.until = time;
    if (time > this.#reportedUntil + REPORT_EVERY_MS) this.#send();
    return true;
  }

  report() {
    this.look();
    if (this.record.until > this.#reportedUntil) this.#send();
  }

  #send() {
    this.#reportedUntil = this.record.until;
    this.#runner.tell('hold', this.record);
  }
}

module.exports = { Turn };
