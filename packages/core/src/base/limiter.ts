import { Queue } from './queue';

/** Starts work on items in the order of their arrival, with only so many under way at once. An item counts as its `width`. */
export class Limiter<Item extends object & { readonly width?: number }> {
  /** How many items have not been started yet. */
  waiting = 0;
  /** For its owner to note when work last ended well. While that goes on, a long wait here is no fault. */
  advancedAt = 0;
  readonly #queue = new Queue<Item>();
  #underWay = 0;
  #isAdvancing = false;

  constructor(
    private readonly limit: number,
    /** Begins the work. For each item it must lead to one call of {@link done}, at once or later. */
    private readonly start: (item: Item) => void,
  ) {}

  add(item: Item): void {
    if (this.#underWay < this.limit && this.waiting === 0) {
      this.#underWay += item.width ?? 1;
      return this.start(item);
    }
    this.#queue.push(item);
    this.waiting++;
  }

  /** Says that the work on one item has ended, so that the next can start. */
  done(width = 1): void {
    this.#underWay -= width;
    // Work that ends at once calls this from inside the loop, and recursion could overflow the stack.
    if (this.#isAdvancing) return;
    this.#isAdvancing = true;
    while (this.#underWay < this.limit && this.waiting > 0) {
      const item = this.#queue.shift() as Item;
      this.#underWay += item.width ?? 1;
      this.waiting--;
      this.start(item);
    }
    this.#isAdvancing = false;
  }
}
