import type { LockLostError } from '../errors';
import type { Attempt, OwnedHold } from '../ownership/claim';
import { detach, libraryCall, runAsHolder } from '../ownership/context';
import type { Hold } from './hold';

/** What a hold on one lock and a hold on several have in common. */
export abstract class BaseHold implements OwnedHold, Hold {
  isReleased = false;
  onLeft: (() => void) | undefined;
  #endWatchers: Set<() => void> | undefined;
  #loss: LockLostError | undefined;
  /** Made on first use, since most holders never ask, and it costs more than the rest of a hold. */
  #controller: AbortController | undefined;

  abstract get isValid(): boolean;
  abstract get isDismissed(): boolean;
  abstract count(): Promise<number>;
  /** What makes a task this hold's owner. */
  abstract attempts(): Attempt[];
  protected abstract leave(): Promise<void>;

  get isLost(): boolean {
    return this.#loss !== undefined;
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (!this.isValid && this.#loss) this.#controller.abort(this.#loss);
    return this.#controller.signal;
  }

  run<T>(fn: () => T): T {
    return runAsHolder(this.attempts(), fn, []);
  }

  release(): Promise<void> {
    return libraryCall(async () => {
      // In this order: `isValid` may find the lock lost, and a listener may then release it first.
      if (!this.isValid && this.isReleased) return;
      this.isReleased = true;
      this.onLeft?.();
      const left = this.leave();
      this.#onEnd();
      await left;
    });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.release();
  }

  watchEnd(watcher: () => void): () => void {
    (this.#endWatchers ??= new Set()).add(watcher);
    return () => this.#endWatchers?.delete(watcher);
  }

  onLost(loss: LockLostError): void {
    this.#loss ??= loss;
    // Listeners are new tasks. They must not inherit from whichever task noticed the loss.
    detach(() => {
      this.#controller?.abort(loss);
      this.#onEnd();
    });
  }

  #onEnd(): void {
    if (this.#endWatchers) for (const watcher of this.#endWatchers) watcher();
  }
}
