/** What happened in one trial, as plain data. Times are from `now()`. */
class History {
  /**
   * `{ id, worker, workload, names, from, until }`: the hold was seen valid just after both `from` and `until`.
   * Some also have `isShared`, `permits` and `capacity`, `token`, or `askedAt` and `queuedAt`.
   */
  holds = [];
  /** `{ worker, workload, expected, seen }`: what a holder got when it asked for its own lock again. */
  reentries = [];
  /** `{ name, count, wasSet, countDowns, readings, openings }`. Each call has `from`, and `until` if it succeeded. */
  latches = [];
  /** `{ worker, workload, code, message, at }` */
  errors = [];
  /** `{ type, target, from, until }` */
  faults = [];
  /** `{ name, isFenced, accepted, present }` */
  sets = [];
  /** When the last fault had been repaired. */
  calmFrom = Infinity;
  /** Descriptions of work that did not get done after that. */
  stalls = [];
  /** Descriptions of keys and channels that stayed, and of workers that would not exit. */
  leftovers = [];
  /** Descriptions of workers that ended unasked, or with an error. */
  crashes = [];
  #holdsById = new Map();

  /** A hold is reported as it goes on, since its process may be killed. The latest report counts. */
  recordHold(hold) {
    const known = this.#holdsById.get(hold.id);
    if (known) return void Object.assign(known, hold);
    this.#holdsById.set(hold.id, hold);
    this.holds.push(hold);
  }
}

module.exports = { History };
