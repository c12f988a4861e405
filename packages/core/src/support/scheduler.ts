import { type Due, Heap } from './heap';
import { MAX_TIMER_MS, now } from './time';

/** Something that needs attention at a certain time. */
export interface Charge extends Due {
  attend(): void;
}

/** One timer for any number of deadlines, most of which are called off. */
export class Scheduler {
  readonly #charges = new Heap<Charge>();
  #timer: NodeJS.Timeout | undefined;
  #firesAt = Infinity;
  #armedWith: unknown;

  /** `keepsAlive` says whether the process must stay alive while anything is scheduled. */
  constructor(private readonly keepsAlive: boolean) {}

  schedule(charge: Charge, dueAt: number): void {
    charge.dueAt = dueAt;
    this.#charges.put(charge);
    this.#fireForEarliest();
    if (this.keepsAlive) this.#timer?.ref();
  }

  /** The timer is left as it is: firing once for nothing is cheaper than resetting it every time. */
  forget(charge: Charge): void {
    this.#charges.remove(charge);
    if (!this.#charges.earliest) this.#timer?.unref();
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#firesAt = Infinity;
  }

  #fireForEarliest(): void {
    const time = this.#charges.earliest?.dueAt;
    // Fake timers that a test has put in or taken out leave the old timer dead.
    if (time === undefined || (time >= this.#firesAt && this.#armedWith === setTimeout)) return;
    this.#armedWith = setTimeout;
    clearTimeout(this.#timer);
    this.#firesAt = time;
    this.#timer = setTimeout(this.#fire, Math.min(MAX_TIMER_MS, Math.max(1, Math.ceil(time - now()))));
    if (!this.keepsAlive) this.#timer.unref();
  }

  readonly #fire = () => {
    const time = now();
    for (let next = this.#charges.earliest; next && next.dueAt <= time; next = this.#charges.earliest) {
      this.#charges.remove(next);
      next.attend();
    }
    this.#firesAt = Infinity;
    this.#fireForEarliest();
  };
}
