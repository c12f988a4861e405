/** Something with a due time. It carries its own index, so that it can leave the heap in logarithmic time. */
export interface Due {
  dueAt: number;
  /** -1 while outside the heap. */
  heapIndex: number;
}

/** A binary heap with the earliest `dueAt` on top. */
export class Heap<T extends Due> {
  readonly #items: T[] = [];

  get earliest(): T | undefined {
    return this.#items[0];
  }

  /** Adds the item, or moves it after its `dueAt` has changed. */
  put(item: T): void {
    this.#sift(item, item.heapIndex < 0 ? this.#items.length : item.heapIndex);
  }

  remove(item: T): void {
    if (item.heapIndex < 0) return;
    const last = this.#items.pop();
    if (last && last !== item) this.#sift(last, item.heapIndex);
    item.heapIndex = -1;
  }

  #sift(item: T, start: number): void {
    let index = start;
    for (let other = this.#outOfOrder(item, index); other; other = this.#outOfOrder(item, index)) {
      const vacated = other.heapIndex;
      this.#items[index] = other;
      other.heapIndex = index;
      this.#items[vacated] = item;
      index = vacated;
    }
    this.#items[index] = item;
    item.heapIndex = index;
  }

  /** The parent or child that `item` would have to change places with, were it at `index`. */
  #outOfOrder(item: T, index: number): T | undefined {
    const parent = index > 0 ? this.#items[(index - 1) >> 1] : undefined;
    if (parent && parent.dueAt > item.dueAt) return parent;
    const left = this.#items[2 * index + 1];
    const right = this.#items[2 * index + 2];
    const child = left && right && right.dueAt < left.dueAt ? right : left;
    return child && child.dueAt < item.dueAt ? child : undefined;
  }
}
