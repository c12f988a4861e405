import { type Engine, type Grant, type Hold, inspect, type LockInfo, NOWHERE, Permits, type Site } from '@relatch/core';
import type { Semaphore } from '../api';
import { ACQUIRE_OPTIONS, checkOrder, count, type Order } from '../options';
import { orTimeout, withHold } from './scope';

const PERMIT_OPTIONS = { ...ACQUIRE_OPTIONS, permits: count };

export class LeasedSemaphore implements Semaphore {
  readonly #engine: Engine;
  readonly #site: Site;
  readonly #permits: number;

  constructor(engine: Engine, site: Site, permits: number) {
    this.#engine = engine;
    this.#site = site;
    this.#permits = permits;
  }

  acquire(options?: object): Promise<Hold> {
    return this.#await(options, 'acquire()');
  }

  async tryAcquire(options?: object): Promise<Hold | null> {
    return this.#take(checkOrder(options, PERMIT_OPTIONS, 'tryAcquire()', true));
  }

  withPermit<T>(fn: (hold: Hold) => T, options?: object): Promise<Awaited<T>> {
    return withHold('withPermit()', fn, () => this.#await(options, 'withPermit()'));
  }

  async availablePermits(): Promise<number> {
    return Number(await this.#engine.ask(this.#site, new Permits(this.#site, this.#permits).available()));
  }

  forceUnlock(): Promise<boolean> {
    return this.#engine.force(new Permits(this.#site, this.#permits));
  }

  inspect(): Promise<LockInfo | null> {
    return inspect(this.#engine, this.#site, ['semaphore']);
  }

  async #await(options: unknown, call: string): Promise<Grant> {
    const order = checkOrder(options, PERMIT_OPTIONS, call, false);
    return orTimeout(await this.#take(order), this.#site.name, order);
  }

  #take(order: Order): Promise<Grant | null> {
    const { permits: share = 1 } = order;
    if (share > this.#permits) {
      throw new RangeError(`permits must be at most the semaphore's ${this.#permits}, not ${share}.`);
    }
    return this.#engine.acquire(new Permits(this.#site, this.#permits, share), order, NOWHERE);
  }
}
