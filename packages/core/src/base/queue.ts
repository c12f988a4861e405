/** An item's place in a {@link Queue}. A class, for the reason that `arrayOf` gives. */
export class Place<T> {
  next: Place<T> | undefined;

  constructor(
    readonly item: T,
    public previous: Place<T> | undefined,
  ) {}
}

/** First in, first out, and any item can leave in constant time. */
export class Queue<T> {
  #first: Place<T> | undefined;
  #last: Place<T> | undefined;

  get first(): T | undefined {
    return this.#first?.item;
  }

  get firstPlace(): Place<T> | undefined {
    return this.#first;
  }

  push(item: T): Place<T> {
    const place = new Place(item, this.#last);
    if (this.#last) this.#last.next = place;
    else this.#first = place;
    return (this.#last = place);
  }

  /** Puts `item` right behind `previous`, which is in the queue. */
  insertAfter(previous: Place<T>, item: T): Place<T> {
    const { next } = previous;
    if (!next) return this.push(item);
    const place = new Place(item, previous);
    place.next = next;
    return (previous.next = next.previous = place);
  }

  shift(): T | undefined {
    const first = this.#first;
    if (first) this.remove(first);
    return first?.item;
  }

  /** Does nothing if the item has already left. */
  remove(place: Place<T>): void {
    const { previous, next } = place;
    if (!previous && this.#first !== place) return;
    if (previous) previous.next = next;
    else this.#first = next;
    if (next) next.previous = previous;
    else this.#last = previous;
    place.previous = place.next = undefined;
  }

  /** Its items, which stay in the queue. */
  toArray(): T[] {
    const items: T[] = [];
    for (let place = this.#first; place; place = place.next) items.push(place.item);
    return items;
  }
}
