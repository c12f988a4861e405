import {
  bestow,
  type Claim,
  type Context,
  currentContext,
  type Engine,
  type Gate,
  LockNotHeldError,
  type OwnedHold,
} from '@relatch/core';
import { ACQUIRE_OPTIONS, checkOrder, type Order } from '../options';
import { orTimeout, withHold } from './scope';

/** Turns "take a hold" into the calls of a lock object, with ownership by task. */
export abstract class BaseLock<H extends OwnedHold> {
  readonly #engine: Engine;
  readonly #name: string;
  readonly #gate: Gate;

  constructor(engine: Engine, name: string, gate: Gate) {
    this.#engine = engine;
    this.#name = name;
    this.#gate = gate;
  }

  protected get engine(): Engine {
    return this.#engine;
  }

  protected get gate(): Gate {
    return this.#gate;
  }

  protected get acquireOptions(): typeof ACQUIRE_OPTIONS {
    return ACQUIRE_OPTIONS;
  }

  protected abstract take(order: Order, context: Context): Promise<H | null>;

  /** Claims that come with this lock's own, and how to settle them. */
  protected moreClaims?(): { claims: Claim[]; settle(hold: H | undefined): void };

  lock(options?: object): Promise<H> {
    return this.#acquire(options, 'lock()') as Promise<H>;
  }

  tryLock(options?: object): Promise<H | null> {
    return this.#acquire(options, 'tryLock()');
  }

  withLock<T>(fn: (hold: H) => T, options?: object): Promise<Awaited<T>> {
    return withHold('withLock()', fn, () => this.#acquire(options, 'withLock()') as Promise<H>);
  }

  async isHeldByCurrentTask(): Promise<boolean> {
    return (await this.getHoldCount()) > 0;
  }

  async getHoldCount(): Promise<number> {
    return this.#gate.ownHold?.count() ?? 0;
  }

  protected leave(): Promise<void> {
    return this.#gate.holdToUnlock()?.release() ?? Promise.reject(new LockNotHeldError(this.#name));
  }

  /** Not `async`: the caller must get the very promise that bestows the claim. */
  #acquire(options: unknown, call: 'lock()' | 'tryLock()' | 'withLock()'): Promise<H | null> {
    const isTry = call === 'tryLock()';
    const isScoped = call === 'withLock()';
    const claim = this.#gate.begin(isScoped);
    const more = this.moreClaims?.();
    const end = (hold: H | undefined) => {
      this.#gate.end(claim, hold, isScoped);
      more?.settle(hold);
    };
    const fail = (error: unknown) => {
      end(undefined);
      throw error;
    };
    let outcome: Promise<H | null>;
    try {
      const order = checkOrder(options, this.acquireOptions, call, isTry);
      claim.requestedId = order.id;
      outcome = this.take(order, currentContext()).then((hold) => {
        end(hold ?? undefined);
        return isTry ? hold : orTimeout(hold, this.#name, order);
      }, fail);
    } catch (error) {
      outcome = Promise.reject(error).catch(fail);
    }
    return bestow(outcome, more ? [claim, ...more.claims] : [claim]);
  }
}
