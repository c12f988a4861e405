import { onNextTurn } from '../base/clock';
import { getOrCreate } from '../base/maps';
import type { Request } from './request';
import type { Batch, RetryingSender } from './retrying-sender';
import type { SingleServerProbe } from './single-server-probe';

/** Small enough that Redis works on one batch while Node builds the next, and that no script blocks it for long. */
const MOST_PER_CALL = 64;
/** Below this many calls at once, finding out whether they could be one is not worth a connection. */
const WORTH_PROBING = 8;

/** Gathers the requests of one turn of the event loop into as few script calls as is safe. */
export class Batcher {
  /** This turn's batches, one per script, by the key that they are limited to; `''` if keys may be mixed. */
  #open: Map<string, Batch[]> | undefined;

  constructor(
    private readonly sender: RetryingSender,
    private readonly probe: SingleServerProbe,
  ) {}

  get isEmpty(): boolean {
    return this.#open === undefined;
  }

  add(request: Request): void {
    const { script, key } = request.operation;
    if (!this.#open) this.#scheduleFlush();
    const open = (this.#open ??= new Map());
    const batches = getOrCreate(open, this.probe.isSingleServer ? '' : key, noBatches);
    if (open.size === WORTH_PROBING) this.probe.start(key);

    let own: Batch | undefined;
    for (let index = batches.length - 1; index >= 0; index--) {
      const batch = batches[index] as Batch;
      if (batch[0].operation.script === script) own = batch;
      // One lock's operations stay in order, even if they belong to different scripts.
      else if (batch.some(({ operation }) => operation.key === key)) this.#sendNow(batches, batch);
    }
    if (!own) batches.push([request]);
    else if (own.push(request) === MOST_PER_CALL) this.#sendNow(batches, own);
  }

  /** A busy client waits for the rest of the turn's operations. An idle one is unlikely to get any. */
  #scheduleFlush(): void {
    if (this.sender.isIdle) void Promise.resolve().then(this.#flush);
    else onNextTurn(this.#flush);
  }

  #sendNow(batches: Batch[], batch: Batch): void {
    batches.splice(batches.indexOf(batch), 1);
    this.sender.deliver(batch);
  }

  readonly #flush = () => {
    const open = this.#open;
    this.#open = undefined;
    for (const batches of open?.values() ?? []) for (const batch of batches) this.sender.deliver(batch);
  };
}

const noBatches = (): Batch[] => [];
