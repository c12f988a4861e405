import * as timers from 'node:timers';
import type { Driver } from '../port';
import type { Settings } from '../settings';
import { entry } from '../support/collections';
import { type Batch, Courier } from './courier';
import { Mixing } from './mixing';
import { Request } from './request';
import type { Operation } from './script';

/** Out of the reach of fake timers, under which a user's unit test would hang in `lock()`. */
const { setImmediate } = timers;

/** Small enough that Redis works on one batch while Node builds the next, and that no script blocks it for long. */
const MOST_PER_CALL = 64;
/** Below this many calls at once, finding out whether they could be one is not worth a connection. */
const WORTH_MIXING = 8;

/** Gathers the operations of one turn of the event loop into as few script calls as is safe. */
export class Batcher {
  readonly mixing: Mixing;
  readonly #courier: Courier;
  /** This turn's batches, one per script, by the key that they are limited to; `''` if names may be mixed. */
  #open: Map<string, Batch[]> | undefined;

  constructor(driver: Driver, settings: Settings) {
    this.mixing = new Mixing(driver, settings);
    this.#courier = new Courier(driver, settings, () => this.mixing.forbid());
  }

  /** A durable operation's write counts only once the required replicas have it. */
  send(lockName: string, operation: Operation, isDurable = false): Request {
    const request = new Request(lockName, operation, isDurable);
    if (!this.#open) this.#scheduleFlush();
    const open = (this.#open ??= new Map());
    const batches = entry(open, this.mixing.isAllowed ? '' : request.key, noBatches);
    if (open.size === WORTH_MIXING) this.mixing.consider(request.key);

    let own: Batch | undefined;
    for (let index = batches.length - 1; index >= 0; index--) {
      const batch = batches[index] as Batch;
      if (batch[0].procedure.script === operation.procedure.script) own = batch;
      // One lock's operations stay in order, even if they belong to different scripts.
      else if (batch.some(({ key }) => key === request.key)) this.#sendNow(batches, batch);
    }
    if (!own) batches.push([request]);
    else if (own.push(request) === MOST_PER_CALL) this.#sendNow(batches, own);
    return request;
  }

  /** Resolves when all that was sent has been answered, and so has all that the answers led to. */
  async idle(): Promise<void> {
    do {
      await this.#courier.idle();
      await new Promise((resolve) => setImmediate(resolve));
    } while (this.#open || !this.#courier.isIdle);
  }

  close(): void {
    this.mixing.forbid();
    this.#courier.close();
  }

  /** A busy client waits for the rest of the turn's operations. An idle one is unlikely to get any. */
  #scheduleFlush(): void {
    if (this.#courier.isIdle) void Promise.resolve().then(this.#flush);
    else setImmediate(this.#flush);
  }

  #sendNow(batches: Batch[], batch: Batch): void {
    batches.splice(batches.indexOf(batch), 1);
    this.#courier.deliver(batch);
  }

  readonly #flush = () => {
    const open = this.#open;
    this.#open = undefined;
    for (const batches of open?.values() ?? []) for (const batch of batches) this.#courier.deliver(batch);
  };
}

const noBatches = (): Batch[] => [];
