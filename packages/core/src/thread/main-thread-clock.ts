import { type Clock, systemClock } from '../base/clock';

/** The main thread's time, as read from another. It is never ahead, so a lease is never thought to last longer than it does. */
export class MainThreadClock implements Clock {
  readonly setTimer: Clock['setTimer'] = (ms, fire) => systemClock.setTimer(ms, fire);
  #offsetMs: number;

  constructor(uptimeLeadMs: number) {
    this.#offsetMs = process.uptime() * 1000 - uptimeLeadMs - performance.now();
  }

  now(): number {
    return performance.now() + this.#offsetMs;
  }

  /** Catches up with a time that the main thread has seen. In Bun, each thread has an uptime of its own. */
  advanceTo(time: number): void {
    this.#offsetMs = Math.max(this.#offsetMs, time - performance.now());
  }
}
