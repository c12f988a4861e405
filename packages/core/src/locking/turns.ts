import { Queue } from '../base/queue';

/** A place in {@link Turns}. */
export interface Turn {
  /** Resolves when all before it have ended. `undefined` if there were none. */
  readonly comes: Promise<true> | undefined;
  /** Ends the turn, or gives up the place. */
  end(): void;
}

/** Lets the children of one hold in, one at a time. */
export class Turns {
  /** The first has the turn. Each of the others is called when it gets there. */
  readonly #queue = new Queue<() => void>();

  join(): Turn {
    const queue = this.#queue;
    let start = () => {};
    const comes = queue.first && new Promise<true>((resolve) => (start = () => resolve(true)));
    const place = queue.push(start);
    return {
      comes,
      end() {
        const hadTurn = queue.first === start;
        queue.remove(place);
        if (hadTurn) queue.first?.();
      },
    };
  }

  /** Calls `fn` once all who have joined so far are done. Nobody may join after this. */
  whenDone(fn: () => void): void {
    // A moment later, so that a long chain of holds does not unwind on the stack.
    if (this.#queue.first) this.#queue.push(() => void Promise.resolve().then(fn));
    else fn();
  }
}
