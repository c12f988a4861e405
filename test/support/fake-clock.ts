import { setImmediate as nextTurn } from 'node:timers/promises';

/** Lets all work run that needs no timer. The core takes a few turns of the event loop to gather its calls. */
export async function settle() {
  for (let turn = 0; turn < 4; turn++) await nextTurn();
}

/** A `Clock` that starts at 0, and moves only when it is told to. */
export class FakeClock {
  #now = 0;
  #timers = new Set();

  now() {
    return this.#now;
  }

  setTimer(ms, fire) {
    const timer = {
      dueAt: this.#now + Math.max(1, Math.ceil(ms)),
      fire,
      isRunning: true,
      cancel: () => void this.#timers.delete(timer),
      keepAlive: () => timer,
    };
    this.#timers.add(timer);
    return timer;
  }

  get timerCount() {
    return this.#timers.size;
  }

  /** Time passes and no timer fires, as when the event loop is blocked. */
  block(ms) {
    this.#now += ms;
  }

  /** Fires the timers that are due now, and lets nothing else run. */
  fireDue() {
    for (const timer of [...this.#timers].filter(({ dueAt }) => dueAt <= this.#now)) {
      timer.cancel();
      timer.fire();
    }
  }

  /** Fires the timers that are due by `time` in order, and lets each one's work run before the next. */
  async advanceTo(time) {
    for (;;) {
      await settle();
      const [next] = [...this.#timers].toSorted((one, other) => one.dueAt - other.dueAt);
      if (!next || next.dueAt > time) break;
      this.#now = Math.max(this.#now, next.dueAt);
      next.cancel();
      next.fire();
    }
    this.#now = Math.max(this.#now, time);
  }

  advance(ms) {
    return this.advanceTo(this.#now + ms);
  }
}

/** An object that shows how a promise stands: `{ state }`, and its `value` or `error` once it has one. */
export function track(promise) {
  const outcome = { state: 'pending' };
  promise.then(
    (value) => Object.assign(outcome, { state: 'resolved', value }),
    (error) => Object.assign(outcome, { state: 'rejected', error }),
  );
  return outcome;
}

/** A call that the test answers. Both ways to do so resolve when the answer has had its effect. */
export function openCall(details) {
  const call = { ...details };
  call.result = new Promise((resolve, reject) => {
    call.answer = (value) => (resolve(value), settle());
    call.fail = (error) => (reject(error), settle());
  });
  return call;
}
