import type { LockLostError } from '../errors';
import { type Claim, extend, type OwnedHold } from '../ownership/claims';
import { currentContext, runInContext } from '../ownership/context';

/** What a hold on one lock and a hold on several have in common. */
export abstract class BaseHold implements OwnedHold {
  hasLeft = false;
  onLeft: (() => void) | undefined;
  #loss: LockLostError | undefined;
  /** Made on first use, since most holders never ask, and it costs more than the rest of a hold. */
  #controller: AbortController | undefined;

  abstract get isValid(): boolean;
  abstract get hasLapsed(): boolean;
  abstract count(): Promise<number>;
  /** The claims that make a task this hold's owner. */
  abstract claims(): Claim[];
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
    return runInContext(this.claims().reduce(extend, currentContext()), fn);
  }

  release(): Promise<void> {
    // In this order: `isValid` may find the lock lost, and a listener may then release it first.
    if (!this.isValid && this.hasLeft) return Promise.resolve();
    this.hasLeft = true;
    this.onLeft?.();
    return this.leave();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.release();
  }

  onLost(loss: LockLostError): void {
    this.#loss ??= loss;
    const controller = this.#controller;
    // Listeners are new tasks. They must not inherit from whichever task noticed the loss.
    if (controller) runInContext(undefined, () => controller.abort(loss));
  }
}
