import { nanoid } from 'nanoid';
import { Queue } from '../base/queue';

/** A place in {@link Turns}. */
export interface Turn {
  readonly among: Turns;
  /** Resolves when all before it have ended. `undefined` if there were none. */
  readonly comes: Promise<true> | undefined;
  /** Ends the turn, or gives up the place. */
  end(): void;
}

/** Lets the children of one hold in, one at a time. */
export class Turns {
  /** The first has the turn. Each of the others is called when it gets there. */
  readonly #queue = new Queue<() => void>();
  #id: string | undefined;

  /** `outer` is that hold's own turn, which lasts for as long as any of these. */
  constructor(readonly outer: Turn | undefined) {}

  /** Names them to other processes. */
  get id(): string {
    return (this.#id ??= nanoid());
  }

  /** Whether anybody has the turn. */
  get isInUse(): boolean {
    return this.#queue.first !== undefined;
  }

  join(): Turn {
    const queue = this.#queue;
    let start = () => {};
    const comes = queue.first && new Promise<true>((resolve) => (start = () => resolve(true)));
    const place = queue.push(start);
    return {
      among: this,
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
