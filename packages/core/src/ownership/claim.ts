import type { Frame } from './frame';

/** What ownership needs to know of a hold. Reading it runs no listener, so a promise hook may do so. */
export interface OwnedHold {
  readonly isReleased: boolean;
  /** It is lost, and its task need not be told: it has been told once, or it let a fixed lease run out. */
  readonly isDismissed: boolean;
}

/** One call that asks for a lock, and what came of it. */
export class Attempt<Hold extends OwnedHold = OwnedHold> {
  /** The hold that it won, lost or not, until that is released. */
  hold: Hold | undefined;
  /** Set if it won nothing. `error` is `undefined` if the lock was merely busy. */
  failure: { readonly error: unknown } | undefined;
  /** Whether an `unlock()` has met the failure. Callers further up then need not hear of it. */
  isAnswered = false;
  /** The id that a simple lock was asked for with. */
  requestedId: string | undefined;

  constructor(
    readonly name: string,
    /** Attempts with the same name and namespace are about locks that re-enter each other. */
    readonly namespace: object,
    hold?: Hold,
  ) {
    this.hold = hold;
  }

  get isHeld(): boolean {
    return this.hold !== undefined && !this.hold.isReleased && !this.hold.isDismissed;
  }
}

/** What a function has of an attempt. It passes to whoever awaits that function. */
export class Claim {
  #frames: Frame[] = [];
  #fallback: Claim | undefined;
  #isWithdrawn = false;

  constructor(
    readonly attempt: Attempt,
    /** Set on a fallback: the claim that it stands in for. */
    readonly original?: Claim,
  ) {}

  /** Whether it goes on to the awaiters of a function that ends. */
  get isReturnable(): boolean {
    const { attempt } = this;
    return !this.#isWithdrawn && (attempt.isHeld || (attempt.failure !== undefined && !attempt.isAnswered));
  }

  get isWithdrawn(): boolean {
    return this.#isWithdrawn;
  }

  /** The functions that have it and have not ended. There are several if several awaited one helper. */
  get frames(): readonly Frame[] {
    if (this.#frames.some(hasEnded)) this.#frames = this.#frames.filter((frame) => !frame.hasEnded);
    return this.#frames;
  }

  /** Whether the task that made the attempt has finished. */
  get isAbandoned(): boolean {
    const fallback = this.#fallback;
    return this.frames.length === 0 && (!fallback || fallback.#isWithdrawn || fallback.isAbandoned);
  }

  addFrame(frame: Frame): void {
    (this.frames as Frame[]).push(frame);
  }

  /**
   * A function that resolves a promise and then ends may be delivering its result, as p-timeout does, or waking a
   * stranger. That promise gets a fallback, which counts only while no function has the claim itself.
   */
  makeFallback(): Claim {
    return (this.#fallback = new Claim(this.attempt, this));
  }

  /** The function turned out to have an awaiter of its own, so the promise that it resolved was only a signal. */
  withdrawFallback(): void {
    if (this.#fallback) this.#fallback.#isWithdrawn = true;
  }
}

const hasEnded = (frame: Frame) => frame.hasEnded;
