import type { LockLostError } from '../base/errors';
import { Attempt, type Claim, type OwnedHold } from '../ownership/claim';
import { detach } from '../ownership/context';
import type { Position } from '../ownership/frame';
import type { LockIdentity } from '../ownership/lookup';
import type { Hold } from './hold';

/** What a hold on one lock and a hold on several have in common. Users get a `LockHandle` for it. */
export abstract class BaseHold implements OwnedHold {
  isReleased = false;
  loss: LockLostError | undefined;
  /** What users have of it. A member of a multi-lock has none until it is asked for. */
  handle: Hold | undefined;
  /** The claim of the task that has taken it with a bare `lock()`. */
  protected claim: Claim | undefined;
  /** Made on first use, since most holders never ask, and it costs more than the rest of a hold. */
  #controller: AbortController | undefined;
  #lent: Attempt | undefined;
  #endWatchers: Set<() => void> | undefined;

  /** Reading it may find the lock lost, and so run the application's listeners. */
  abstract get isValid(): boolean;
  abstract get isDismissed(): boolean;
  abstract get token(): number | undefined;
  abstract get id(): string | undefined;
  /** Asks Redis how many times the lock is held by this holder; 0 if it has been lost. */
  abstract count(): Promise<number>;
  /** What makes a callback this hold's owner. */
  abstract attempts(): Attempt[];
  /** Its release will leave the lock in Redis until this hold is `ms` old. */
  abstract keepFor(ms: number): void;
  abstract extend(ms: number): Promise<void>;
  /** Resolves with a ticket. */
  abstract transfer(leaseMs: number): Promise<string>;
  protected abstract leave(): Promise<void>;

  /** Whether the application has to release it, which it need not under `withLock`. */
  get isBare(): boolean {
    return this.claim !== undefined;
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (!this.isValid && this.loss) this.#controller.abort(this.loss);
    return this.#controller.signal;
  }

  /** Rejects if the lock was lost. A second call does nothing. `caller` is the application's call, if it has made one. */
  release(caller?: Position): Promise<void> {
    if (caller) caller.isRelease = true;
    // In this order: `isValid` may find the lock lost, and a listener may then release it first.
    if (!this.isValid && this.isReleased) return doNothing();
    this.isReleased = true;
    if (this.claim?.attempt.hold === this) this.claim.attempt.forgetHold();
    this.#lent?.forgetHold();
    const left = this.leave();
    this.#notifyEnd();
    // The hold may be kept as a specimen, but the application's listeners must not.
    return this.#controller ? left.finally(() => (this.#controller = undefined)) : left;
  }

  noteClaim(claim: Claim): void {
    this.claim = claim;
  }

  /** Calls `watcher` when the hold is lost or released, until the returned function is called. */
  watchEnd(watcher: () => void): () => void {
    (this.#endWatchers ??= new Set()).add(watcher);
    return () => this.#endWatchers?.delete(watcher);
  }

  onLost(loss: LockLostError): void {
    this.loss ??= loss;
    // Listeners are new tasks. They must not inherit from whichever task noticed the loss.
    detach(() => {
      this.#controller?.abort(loss);
      this.#notifyEnd();
    });
  }

  /** What its callbacks own. It forgets the hold at release, so that a timer which one of them has set does not keep that. */
  protected lend({ name, namespace }: LockIdentity): Attempt {
    return (this.#lent ??= new Attempt(name, namespace, this.isReleased ? undefined : this));
  }

  #notifyEnd(): void {
    if (this.#endWatchers) for (const watcher of this.#endWatchers) watcher();
  }
}

async function doNothing(): Promise<void> {}
