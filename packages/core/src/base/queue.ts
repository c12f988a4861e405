import { keepDummies } from './shapes';

/** An item's entry in a {@link Queue}. A class, for the reason that `arrayOf` gives. */
export class QueueNode<T> {
  constructor(
    readonly item: T,
    public previous: QueueNode<T> | undefined,
    public next: QueueNode<T> | undefined,
  ) {}
}

keepDummies(new QueueNode({}, undefined, undefined));

/** First in, first out, and any item can leave in constant time. */
export class Queue<T> {
  #first: QueueNode<T> | undefined;
  #last: QueueNode<T> | undefined;

  get first(): T | undefined {
    return this.#first?.item;
  }

  get firstNode(): QueueNode<T> | undefined {
    return this.#first;
  }

  push(item: T): QueueNode<T> {
    const node = new QueueNode(item, this.#last, undefined);
    if (this.#last) this.#last.next = node;
    else this.#first = node;
    return (this.#last = node);
  }

  /** Puts `item` right behind `previous`, which is in the queue. */
  insertAfter(previous: QueueNode<T>, item: T): QueueNode<T> {
    const { next } = previous;
    if (!next) return this.push(item);
    const node = new QueueNode(item, previous, next);
    return (previous.next = next.previous = node);
  }

  shift(): T | undefined {
    const first = this.#first;
    if (first) this.remove(first);
    return first?.item;
  }

  /** Does nothing if the item has already left. */
  remove(node: QueueNode<T>): void {
    const { previous, next } = node;
    if (!previous && this.#first !== node) return;
    if (previous) previous.next = next;
    else this.#first = next;
    if (next) next.previous = previous;
    else this.#last = previous;
    node.previous = node.next = undefined;
  }

  /** Its items, which stay in the queue. */
  toArray(): T[] {
    const items: T[] = [];
    for (let node = this.#first; node; node = node.next) items.push(node.item);
    return items;
  }
}
