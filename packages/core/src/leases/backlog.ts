import { nextTurn } from '../base/clock';
import { Queue } from '../base/queue';

/** Few enough that their requests are answered before V8 moves them to the old generation. */
const MOST_PER_TURN = 512;

/**
 * Starts work on leases, in order, and only so much in each turn of the event loop. Here a lease that must wait costs
 * one link. As a request it would cost more memory than its hold, and collecting that would slow all renewals down.
 */
export class Backlog<Item> {
  readonly #waiting = new Queue<Item>();
  #startedInTurn = 0;

  constructor(private readonly start: (item: Item) => void) {}

  add(item: Item): void {
    if (this.#startedInTurn === MOST_PER_TURN) return void this.#waiting.push(item);
    if (this.#startedInTurn++ === 0) void nextTurn().then(this.#onNextTurn);
    this.start(item);
  }

  readonly #onNextTurn = () => {
    this.#startedInTurn = 0;
    while (this.#waiting.first && this.#startedInTurn < MOST_PER_TURN) this.add(this.#waiting.shift() as Item);
  };
}
