// Not the global, which fake timers replace: a user's unit test would hang in `lock()`.
import { setImmediate } from 'node:timers';
import type { Driver } from '../port';
import type { Settings } from '../settings';
import { entry } from '../support/collections';
import { type Batch, Courier } from './courier';
import { Mixing } from './mixing';
import { Request } from './request';
import type { Operation, Script } from './script';

/** Small enough that Redis works on one batch while Node builds the next, and that no script blocks it for long. */
const MOST_PER_CALL = 64;
/** Below this many calls at once, finding out whether they could be one is not worth a connection. */
const WORTH_MIXING = 8;

/** Gathers the operations of one turn of the event loop into as few script calls as is safe. */
export class Batcher {
  readonly mixing: Mixing;
  readonly #courier: Courier;
  /** By script, then by the key that the batch is limited to; `''` if names may be mixed. */
  readonly #batches = new Map<Script, Map<string, Batch>>();
  #isFlushDue = false;

  constructor(driver: Driver, settings: Settings) {
    this.mixing = new Mixing(driver, settings);
    this.#courier = new Courier(driver, settings, () => this.mixing.forbid());
  }

  /** A durable operation's write counts only once the required replicas have it. */
  send(lockName: string, operation: Operation, isDurable = false): Request {
    const request = new Request(lockName, operation, isDurable);
    const { script } = operation.procedure;
    const batches = entry(this.#batches, script, newBatches);
    const group = this.mixing.isAllowed ? '' : request.key;
    if (this.#isFlushDue && this.#batches.size > 1) this.#sendEarlier(request.key, script, group);
    const batch = batches.get(group);
    if (!batch) {
      batches.set(group, [request]);
      if (batches.size === WORTH_MIXING) this.mixing.consider(request.key);
    } else if (batch.push(request) === MOST_PER_CALL) {
      batches.delete(group);
      void this.#courier.deliver(script, batch);
    }
    if (!this.#isFlushDue) {
      this.#isFlushDue = true;
      setImmediate(this.#flush);
    }
    return request;
  }

  /** Resolves when all that was sent has been answered, and so has all that the answers led to. */
  async idle(): Promise<void> {
    do {
      await this.#courier.idle();
      await new Promise((resolve) => setImmediate(resolve));
    } while (this.#isFlushDue || !this.#courier.isIdle);
  }

  close(): void {
    this.mixing.forbid();
    this.#courier.close();
  }

  /** Keeps one lock's operations in order when they belong to different scripts. */
  #sendEarlier(key: string, except: Script, group: string): void {
    for (const [script, batches] of this.#batches) {
      const batch = script === except ? undefined : batches.get(group);
      if (!batch?.some((request) => request.key === key)) continue;
      batches.delete(group);
      void this.#courier.deliver(script, batch);
    }
  }

  readonly #flush = () => {
    this.#isFlushDue = false;
    for (const [script, batches] of this.#batches) {
      if (batches.size === 0) continue;
      for (const batch of batches.values()) void this.#courier.deliver(script, batch);
      batches.clear();
    }
  };
}

const newBatches = () => new Map<string, Batch>();
