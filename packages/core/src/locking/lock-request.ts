import { nextTurn } from '../base/clock';
import { LockTimeoutError } from '../base/errors';
import { Deferred, forward, type Receiver } from '../base/receiver';
import type { Claim } from '../ownership/claim';
import type { Position } from '../ownership/frame';
import type { BaseHold } from './base-hold';
import type { Hold } from './hold';
import { LockHandle } from './lock-handle';
import type { LockManager, LockOptions } from './lock-manager';
import type { LockTarget } from './lock-target';
import { MultiHold } from './multi-hold';

/** One of the calls that take a lock. */
export interface LockCall {
  /** As users write it, for messages. */
  readonly name: string;
  /** Whether it resolves with `null` if the lock stays busy. */
  readonly isTry: boolean;
  /** Throws if the options are wrong, and fills in the client's defaults. */
  check(options: unknown, defaults: LockManager['defaults']): LockOptions;
}

/** One such call, from its options to its promise. No `await` lies between a grant and the holder. */
export class LockRequest implements Receiver<BaseHold | null> {
  readonly #outcome = new Deferred<Hold | null>();
  #options: LockOptions | undefined;

  constructor(
    private readonly target: LockTarget,
    private readonly call: LockCall,
    private readonly caller: Position,
    /** For a bare call: its own claim, and then one for each member. */
    private readonly claims?: readonly Claim[],
  ) {}

  start(given: unknown): Promise<Hold | null> {
    const { manager, first, members, identity } = this.target;
    try {
      const options = (this.#options = this.call.check(given, manager.defaults));
      if (members) forward(manager.acquireAll(identity, members, options, this.caller), this);
      else manager.acquire(first, options, this.caller, this);
    } catch (error) {
      this.reject(error);
    }
    return this.#outcome.promise;
  }

  resolve(hold: BaseHold | null): void {
    // Through a promise, so that the stack of a timeout shows who awaits the call.
    if (!hold) return this.#outcome.resolve(this.#refuse());
    const { claims } = this;
    const minHoldMs = this.#options?.minHoldMs;
    // Only now, so that a lock which was taken and given back on the way is not kept.
    if (minHoldMs) hold.keepFor(minHoldMs);
    if (claims) {
      if (hold instanceof MultiHold) hold.assignTo(claims.slice(1).map(({ attempt }) => attempt));
      this.target.owners.noteHold(claims[0] as Claim, hold);
      hold.noteClaim(claims[0] as Claim);
    }
    this.#outcome.resolve((hold.handle = new LockHandle(hold)));
  }

  reject(error: unknown): void {
    void this.#noteFailure(error).then(() => this.#outcome.reject(error));
  }

  async #refuse(): Promise<null> {
    const { manager, locks, name } = this.target;
    let timeout: Error | undefined;
    if (!this.call.isTry) {
      const explanation = manager.explainBusy(locks, this.caller);
      timeout = new LockTimeoutError(name, this.#options?.waitMs ?? 0, explanation, await manager.describeRival(locks));
    }
    await this.#noteFailure(timeout);
    if (timeout) throw timeout;
    return null;
  }

  #noteFailure(error: unknown): Promise<void> {
    // A failure is the multi-lock's own, and says nothing of a member that the task holds already.
    if (this.claims?.[0]) this.target.owners.noteFailure(this.claims[0], error, this.#options?.id);
    // Or a loop that tries again at once would starve the event loop.
    return nextTurn();
  }
}
