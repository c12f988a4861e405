import { type Engine, type Latch, NotReplicatedError } from '@relatch/core';
import type { CountDownLatch } from '../api';
import { checkOptions, checkOrder, count as checkCount, longLease, WAIT_OPTIONS } from '../options';
import { orTimeout } from './scope';

export class SharedLatch implements CountDownLatch {
  readonly #engine: Engine;
  readonly #latch: Latch;

  constructor(engine: Engine, latch: Latch) {
    this.#engine = engine;
    this.#latch = latch;
  }

  async trySetCount(count: number, options?: object): Promise<boolean> {
    checkCount(count, 'The count');
    const { ttlMs } = checkOptions(options, { ttlMs: longLease }, 'trySetCount()');
    return this.#change((receiptKey) => this.#latch.setCount(receiptKey, count, ttlMs));
  }

  async countDown(): Promise<void> {
    await this.#change((receiptKey) => this.#latch.countDown(receiptKey));
  }

  async getCount(): Promise<number> {
    return Number(await this.#engine.ask(this.#latch, this.#latch.count()));
  }

  async wait(options?: object): Promise<void> {
    const order = checkOrder(options, WAIT_OPTIONS, 'wait()', false);
    orTimeout(await this.#engine.wait(this.#latch.bid(this.#engine.redis), order), this.#latch.name, order);
  }

  delete(): Promise<boolean> {
    return this.#change((receiptKey) => this.#latch.delete(receiptKey));
  }

  async #change(build: Parameters<Engine['askOnce']>[1]): Promise<boolean> {
    this.#engine.assertOpen(this.#latch);
    try {
      return await this.#engine.askOnce(this.#latch, build, true);
    } catch (error) {
      if (!(error instanceof NotReplicatedError)) throw error;
      // Unlike a grant, this cannot be undone: waiters may have gone through already.
      const problem = 'the master has the change, but no replica confirmed it. Do not repeat it; check the replicas.';
      throw new NotReplicatedError(this.#latch.name, problem, error.cause);
    }
  }
}
