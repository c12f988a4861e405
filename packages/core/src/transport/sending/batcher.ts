import { nextTurn } from '../../base/clock';
import { arrayOf } from '../../base/maps';
import type { Request } from '../request';
import type { SingleServerProbe } from './single-server-probe';

/** Small enough that Redis works on one batch while Node builds the next, and that no script blocks it for long. A group's further members count as a quarter. */
const MOST_PER_CALL = 64;
/** Below this many calls at once, finding out whether they could be one is not worth a connection. */
const WORTH_PROBING = 8;
/** Shared, since making a promise is dear. */
const RESOLVED = Promise.resolve();

/** Requests for one script and one master. */
export type Batch = [Request, ...Request[]];

interface BatchSender {
  readonly callsUnderWay: number;
  send(batch: readonly Request[]): void;
}

/** Gathers the requests of one turn of the event loop into as few script calls as is safe. */
export class Batcher {
  /** This turn's first request, while it is the only one. */
  #lone: Request | undefined;
  /** This turn's batches, one per script, by the key that they are limited to; `''` if keys may be mixed. */
  #open: Map<string, Batch[]> | undefined;

  constructor(
    private readonly sender: BatchSender,
    private readonly probe: SingleServerProbe,
  ) {}

  add(request: Request): void {
    if (!this.#lone && !this.#open) {
      this.#lone = request;
      // A busy client waits for the rest of the turn's operations. An idle one is unlikely to get any.
      return void (this.sender.callsUnderWay === 0 ? RESOLVED : nextTurn()).then(this.#flush);
    }
    const open = (this.#open ??= new Map());
    const lone = this.#lone;
    this.#lone = undefined;
    if (lone) this.#addToBatch(lone, open);
    this.#addToBatch(request, open);
  }

  #addToBatch(request: Request, open: Map<string, Batch[]>): void {
    const { script, key } = request;
    const group = this.probe.isSingleServer ? '' : key;
    const batches = open.get(group);
    if (!batches) {
      if (open.set(group, arrayOf(batchOf(request))).size === WORTH_PROBING) this.probe.start(key);
      return;
    }

    let own: Batch | undefined;
    for (let index = batches.length - 1; index >= 0; index--) {
      const batch = batches[index] as Batch;
      if (batch[0].script === script) own = batch;
      // One lock's operations stay in order, even if they belong to different scripts.
      else if (batch.some((other) => mayShareLock(other, request))) this.#sendNow(batches, batch);
    }
    if (!own) batches.push(batchOf(request));
    else if ((own.push(request) * (request.width + 3)) / 4 >= MOST_PER_CALL) this.#sendNow(batches, own);
  }

  #sendNow(batches: Batch[], batch: Batch): void {
    batches.splice(batches.indexOf(batch), 1);
    this.sender.send(batch);
  }

  readonly #flush = () => {
    const [lone, open] = [this.#lone, this.#open];
    this.#lone = this.#open = undefined;
    if (lone) this.sender.send(arrayOf(lone));
    if (open) for (const batches of open.values()) for (const batch of batches) this.sender.send(batch);
  };
}

const batchOf = (first: Request) => arrayOf(first) as Batch;

/** A group shows only the key of its first member. */
const mayShareLock = (one: Request, other: Request) => one.key === other.key || one.width > 1 || other.width > 1;
