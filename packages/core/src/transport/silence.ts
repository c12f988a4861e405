import type { Clock } from '../base/clock';
import { type Job, Scheduler } from '../base/scheduler';

const LONGEST_SLICE_MS = 250;

/** A count of answers to others, which show that a server is only busy. */
export interface Progress {
  readonly answers: number;
}

/**
 * Times out a wait for Redis. The time is counted in slices, and a late timer still counts only one. So a blocked or
 * overloaded event loop, which could not have read the answer, is not taken for a silent server.
 */
export class SilenceTimer implements Job {
  dueAt = 0;
  heapIndex = -1;
  #silentMs = 0;
  readonly #sliceMs: number;
  #progress: Progress | undefined;
  #answers = 0;

  constructor(
    private readonly timers: SilenceTimers,
    private limitMs: number,
    private readonly listener: SilenceListener,
    now: number,
  ) {
    this.#sliceMs = Math.min(LONGEST_SLICE_MS, limitMs / 4);
    this.#nextSlice(now);
  }

  /** For how long this process has listened in vain. */
  get silentMs(): number {
    return this.#silentMs;
  }

  /** Starts again from 0 after each slice in which there was progress. */
  heed(progress: Progress): void {
    this.#progress = progress;
    this.#answers = progress.answers;
  }

  extend(ms: number): void {
    this.limitMs += ms;
    this.#nextSlice();
  }

  stop(): void {
    this.timers.scheduler.cancel(this);
  }

  onDue(): void {
    const answers = this.#progress?.answers ?? 0;
    this.#silentMs = answers === this.#answers ? this.#silentMs + this.#sliceMs : 0;
    this.#answers = answers;
    if (this.#silentMs < this.limitMs) this.#nextSlice();
    else this.listener();
  }

  #nextSlice(now = this.timers.clock.now()): void {
    this.timers.scheduler.schedule(this, now + this.#sliceMs);
  }
}

type SilenceListener = () => void;

export class SilenceTimers {
  readonly scheduler: Scheduler;

  constructor(
    readonly clock: Clock,
    keepsAlive: boolean,
  ) {
    this.scheduler = new Scheduler(clock, keepsAlive);
  }

  start(limitMs: number, onSilence: SilenceListener, now = this.clock.now()): SilenceTimer {
    return new SilenceTimer(this, limitMs, onSilence, now);
  }
}
