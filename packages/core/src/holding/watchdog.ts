import { type Due, Heap } from '../support/heap';
import { now } from '../support/time';

/** Something that needs attention at a certain time. */
export interface Charge extends Due {
  attend(): void;
}

/** One timer for every renewal and every deadline of a client. It does not keep the process alive. */
export class Watchdog {
  readonly #charges = new Heap<Charge>();
  #timer: NodeJS.Timeout | undefined;
  #firesAt = Infinity;

  schedule(charge: Charge, dueAt: number): void {
    charge.dueAt = dueAt;
    this.#charges.put(charge);
    this.#fireBy(dueAt);
  }

  /** The timer is left as it is: firing once for nothing is cheaper than resetting it at every release. */
  forget(charge: Charge): void {
    this.#charges.remove(charge);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#firesAt = Infinity;
  }

  #fireBy(time: number): void {
    if (time >= this.#firesAt) return;
    clearTimeout(this.#timer);
    this.#firesAt = time;
    this.#timer = setTimeout(this.#fire, Math.max(1, Math.ceil(time - now()))).unref();
  }

  readonly #fire = () => {
    const time = now();
    for (let next = this.#charges.earliest; next && next.dueAt <= time; next = this.#charges.earliest) {
      this.#charges.remove(next);
      next.attend();
    }
    this.#firesAt = Infinity;
    this.#fireBy(this.#charges.earliest?.dueAt ?? Infinity);
  };
}
