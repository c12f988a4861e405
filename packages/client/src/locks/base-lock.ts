import { Attempt, type BaseHold, Claim, type Engine, libraryCall, LockNotHeldError, nextTurn, Owners, type Position } from '@relatch/core';
import { ACQUIRE_OPTIONS, checkOrder, type Order } from '../options';
import { orTimeout, withHold } from './scope';

/** Turns "take a hold" into the calls of a lock object, with ownership by task. */
export abstract class BaseLock<H extends BaseHold> {
  readonly #name: string;
  protected readonly owners: Owners<H>;

  constructor(protected readonly engine: Engine, name: string, protected readonly identity: { name: string; namespace: object }) {
    this.#name = name;
    this.owners = new Owners(identity);
  }

  protected get acquireOptions(): typeof ACQUIRE_OPTIONS {
    return ACQUIRE_OPTIONS;
  }

  protected abstract take(order: Order, context: Position): Promise<H | null>;

  protected moreClaims?(): { claims: Claim[]; settle(hold: H): void };

  lock(options?: object): Promise<H> {
    return this.#bare(options, 'lock()') as Promise<H>;
  }

  tryLock(options?: object): Promise<H | null> {
    return this.#bare(options, 'tryLock()');
  }

  withLock<T>(fn: (hold: H) => T, options?: object): Promise<Awaited<T>> {
    return withHold('withLock()', fn, (caller) => this.#acquire(options, 'withLock()', caller) as Promise<H>);
  }

  async isHeldByCurrentTask(): Promise<boolean> {
    return (await this.getHoldCount()) > 0;
  }

  getHoldCount(): Promise<number> {
    return libraryCall(async (caller) => (await this.owners.ownHold(caller))?.count() ?? 0);
  }

  protected leave(): Promise<void> {
    return libraryCall(async (caller) => {
      const found = this.owners.attemptToUnlock(caller);
      const attempt = found instanceof Attempt ? found : await found;
      if (attempt?.hold && !attempt.hold.isReleased) return await attempt.hold.release();
      if (attempt) attempt.isAnswered = true;
      throw attempt?.failure?.error ?? new LockNotHeldError(this.#name);
    });
  }

  #bare(options: unknown, call: string): Promise<H | null> {
    const claim = new Claim(new Attempt(this.identity.name, this.identity.namespace));
    const more = this.moreClaims?.();
    return libraryCall((caller) => this.#acquire(options, call, caller, claim, more), more ? [claim, ...more.claims] : [claim]);
  }

  async #acquire(options: unknown, call: string, caller: Position, claim?: Claim, more?: { settle(hold: H): void }): Promise<H | null> {
    const isTry = call === 'tryLock()';
    let hold: H | null = null;
    let error: unknown;
    try {
      const order = checkOrder(options, this.acquireOptions, call, isTry);
      if (claim) claim.attempt.requestedId = order.id;
      hold = await this.take(order, caller);
      if (!isTry) orTimeout(hold, this.#name, order);
    } catch (thrown) {
      throw (error = thrown);
    } finally {
      if (claim && hold) {
        claim.attempt.hold = hold;
        more?.settle(hold);
        hold.onLeft = () => ((claim.attempt.hold = undefined), this.owners.noteRelease());
      } else if (claim) claim.attempt.failure = { error };
      if (claim) this.owners.noteOutcome(claim);
      if (!hold) await nextTurn();
    }
    return hold;
  }
}
