import { ClientClosedError } from '../errors';
import type { Request } from '../redis/request';
import type { Terms } from '../settings';
import { entry, Ledger } from '../support/collections';
import { Queue } from '../support/queue';
import type { Bid, Target } from './bid';
import type { Hub } from './hub';
import { Line, type LineHost } from './line';
import { Waiter } from './waiter';

/** All the lines of one client. */
export class Lines implements LineHost {
  /** By family, then by key. */
  readonly #shared = new Map<string, Ledger<Line>>();
  readonly #isolated = new Queue<Line>();

  constructor(
    readonly hub: Hub | undefined,
    readonly stillWaiting: (waiter: Waiter) => void,
  ) {}

  /** Resolves with the prize, or with `null` if the target is still busy at `waitMs`. */
  wait<Prize>(bid: Bid<Prize>, terms: Terms): Promise<Prize | null> {
    const waiter = new Waiter(bid, terms);
    const { target } = bid;
    // A call that will not wait needs Redis's answer, not its neighbours'.
    if (waiter.isPastDeadline || target.discipline === 'placed') this.isolate(waiter);
    else entry(this.#byKey(target), target.key, () => new Line(this, target)).join(waiter);
    return waiter.outcome;
  }

  isolate(waiter: Waiter): void {
    const line = new Line(this, waiter.bid.target);
    line.isolation = this.#isolated.push(line);
    line.join(waiter);
  }

  remove(line: Line): void {
    if (line.isolation) this.#isolated.remove(line.isolation);
    else this.#byKey(line.target).delete(line.target.key);
  }

  /** Sends a release in the way that best serves this client's waiters. */
  passOn(target: Target, release: (quietly: boolean) => Request): Request {
    return this.#byKey(target).get(target.key)?.passOn(release) ?? release(false);
  }

  wake(target: Target): void {
    this.#byKey(target).get(target.key)?.wake();
  }

  close(): void {
    const shared = [...this.#shared.values()].flatMap((byKey) => byKey.values());
    for (const line of [...shared, ...this.#isolated.peek()]) line.failAll(new ClientClosedError(line.target.name));
  }

  #byKey({ family }: Target): Ledger<Line> {
    return entry(this.#shared, family, newIndex);
  }
}

const newIndex = () => new Ledger<Line>();
