import { notify, watchers } from './watchers';

/** A function that has a claim, which is a `Frame`. */
export interface Claimant {
  readonly hasEnded: boolean;
}

/** What ownership needs to know of a hold. Reading it runs no listener, so a promise hook may do so. */
export interface OwnedHold {
  readonly id: string | undefined;
  readonly isTransferred?: boolean;
  readonly isReleased: boolean;
  readonly loss: Error | undefined;
  /** It is lost, and its task need not be told: it has been told once, or it let a fixed lease run out. */
  readonly isDismissed: boolean;
}

export interface Failure {
  /** `undefined` if the lock was merely busy. */
  readonly error: unknown;
  /** The id that a simple lock was asked for with. */
  readonly requestedId: string | undefined;
  /** It did get the lock, and has transferred it. So there is nothing to unlock, and no fault in trying. */
  readonly isTransfer?: true;
  /** An `unlock()` has met it. */
  isAnswered: boolean;
}

/** The lock object through which a bare hold was taken. */
interface HoldCounter {
  noteRelease(attempt: Attempt): void;
}

/** One call that asks for a lock, and what came of it. */
export class Attempt<Hold extends OwnedHold = OwnedHold> {
  failure: Failure | undefined;
  #counter: HoldCounter | undefined;
  /** For a member of a multi-lock, whose hold stands in for its own until this is split. */
  group: { split(): void } | undefined;

  constructor(
    readonly name: string,
    /** Attempts with the same name and namespace are about locks that re-enter each other. */
    readonly namespace: object,
    /** The hold that it has won, lost or not. */
    public hold?: Hold,
  ) {}

  get isUnreleased(): boolean {
    return this.hold?.isReleased === false;
  }

  get isHeld(): boolean {
    const { hold } = this;
    return hold !== undefined && !hold.isReleased && (hold.loss === undefined || !hold.isDismissed);
  }

  succeed(hold: Hold, counter?: HoldCounter): void {
    this.hold = hold;
    this.#counter = counter;
  }

  answer(): void {
    if (this.failure) this.failure.isAnswered = true;
  }

  /** Its task remembers it for a while, which must not keep a released hold in memory. */
  forgetHold(): void {
    const { hold } = this;
    if (hold?.isTransferred)
      this.failure = { error: undefined, requestedId: hold.id, isTransfer: true, isAnswered: false };
    this.#counter?.noteRelease(this);
    this.hold = this.#counter = this.group = undefined;
  }
}

/** What a function has of an attempt. It passes to whoever awaits that function. */
export class Claim {
  isWithdrawn = false;
  /** Nearly always one, and a set costs more than the rest of a hold. */
  #frames: Claimant | Set<Claimant> | undefined;
  /** Those that have not been withdrawn. */
  #fallbacks: Claim[] | undefined;

  constructor(
    readonly attempt: Attempt,
    /** For a fallback: the claim that it stands in for. */
    readonly original?: Claim,
  ) {}

  /** Whether it goes on to the awaiters of a function that ends. */
  get isReturnable(): boolean {
    return !this.isWithdrawn && (this.attempt.failure?.isAnswered === false || this.attempt.isHeld);
  }

  /** Whether a function that has not ended has it. Several do if several have awaited one helper. */
  get isOwned(): boolean {
    const frames = this.#frames;
    return frames instanceof Set ? [...frames].some((frame) => !frame.hasEnded) : frames?.hasEnded === false;
  }

  /** Whether the task that made the attempt has finished. */
  get isAbandoned(): boolean {
    return !this.isOwned && this.#fallbacks?.every((fallback) => fallback.isAbandoned) !== false;
  }

  /** Whether it is a fallback, while some function still has the claim itself. */
  get isSecondInLine(): boolean {
    for (let { original } = this; original; original = original.original) if (original.isOwned) return true;
    return this.isWithdrawn;
  }

  isOwnedBy(frame: Claimant): boolean {
    return this.#frames instanceof Set ? this.#frames.has(frame) : this.#frames === frame;
  }

  addFrame(frame: Claimant): void {
    const frames = this.#frames;
    if (frames instanceof Set) frames.add(frame);
    else this.#frames = frames && frames !== frame ? new Set([frames, frame]) : frame;
    if (watchers.size > 0) notify(this);
  }

  removeFrame(frame: Claimant): void {
    if (this.#frames === frame) this.#frames = undefined;
    else if (this.#frames instanceof Set) this.#frames.delete(frame);
    notify(this);
  }

  /**
   * A function that resolves a promise and then ends may be delivering its result, as p-timeout does, or waking a
   * stranger. That promise gets a fallback, which counts only while no function has the claim itself.
   */
  makeFallback(): Claim {
    const fallback = new Claim(this.attempt, this);
    (this.#fallbacks ??= []).push(fallback);
    return fallback;
  }

  /** The function turned out to have an awaiter of its own, so the promises that it resolved were only signals. */
  withdrawFallbacks(): void {
    const pending = this.#fallbacks;
    if (!pending) return;
    this.#fallbacks = undefined;
    for (const fallback of pending) {
      fallback.isWithdrawn = true;
      for (const next of fallback.#fallbacks ?? []) pending.push(next);
    }
  }
}
