import { type Clock, nextTurn } from '../base/clock';
import { Queue } from '../base/queue';

/** Few enough that their requests are answered before V8 moves them to the old generation. */
const USUAL_PER_TURN = 512;
/** More in an application whose turns are long. Half of what a core can renew, so that they do not feed on themselves. */
const PER_MS = 50;
const MOST_PER_TURN = 16_384;

/**
 * Starts work on leases, in order, and only so much in each turn of the event loop. Here a lease that must wait costs
 * one link. As a request it would cost more memory than its hold, and collecting that would slow all renewals down.
 */
export class Backlog<Item> {
  readonly #waiting = new Queue<Item>();
  #quota = USUAL_PER_TURN;
  #startedInTurn = 0;
  #turnBeganAt = 0;

  constructor(
    private readonly clock: Clock,
    private readonly start: (item: Item) => void,
  ) {}

  add(item: Item): void {
    if (this.#startedInTurn >= this.#quota) return void this.#waiting.push(item);
    if (this.#startedInTurn++ === 0) {
      this.#turnBeganAt = this.clock.now();
      void nextTurn().then(this.#onNextTurn);
    }
    this.start(item);
  }

  readonly #onNextTurn = () => {
    const turnMs = this.#waiting.first ? this.clock.now() - this.#turnBeganAt : 0;
    this.#quota = Math.min(MOST_PER_TURN, Math.max(USUAL_PER_TURN, turnMs * PER_MS));
    this.#startedInTurn = 0;
    while (this.#waiting.first && this.#startedInTurn < this.#quota) this.add(this.#waiting.shift() as Item);
  };
}
