import type { Engine } from '../engine';
import { RedisUnavailableError } from '../errors';
import type { Kind } from '../kinds/kind';
import type { Request } from '../redis/request';
import type { Terms } from '../settings';
import { now } from '../support/time';
import { type Bid, Busy } from '../waiting/bid';
import { Grant } from './grant';
import { firstLease, validUntil } from './lease';
import { Tenure, tokenOf } from './tenure';

const MOST_SPENT_GRANTS = 3;

/** A call's attempts to get a field of its own in a lock. */
export class LockBid implements Bid<Grant> {
  readonly #leaseMs: number;
  #field: string | undefined;
  #request: Request | undefined;
  /** Whether Redis has, or may yet get, a grant or a place for the field. */
  #mayHaveTrace = false;
  #spentGrants = 0;

  constructor(
    private readonly engine: Engine,
    readonly target: Kind,
    private readonly terms: Terms,
    /** The field of the write hold under which a read lock is asked for. */
    private readonly writer = '',
  ) {
    this.#leaseMs = firstLease(terms, engine.settings.watchdogTimeoutMs);
  }

  attempt(): Request {
    const { engine, target } = this;
    this.#field ??= target.fieldFrom?.(engine.newField()) ?? engine.newField();
    const willWait = this.terms.waitMs > 0;
    const operation = target.acquire(this.#field, this.#leaseMs, willWait, this.writer);
    this.#mayHaveTrace ||= willWait && target.discipline === 'placed';
    return (this.#request = engine.redis.send(target.name, operation, true));
  }

  read(result: unknown): Grant | Busy | undefined {
    const request = this.#request;
    if (!request || this.#field === undefined) return undefined;
    const busy = Busy.from(result);
    if (busy) {
      this.#mayHaveTrace ||= request.wasResent;
      this.#request = undefined;
      return busy;
    }
    if (now() >= validUntil(request.sentAt, this.#leaseMs)) return this.#onSpentGrant();
    const tenure = new Tenure(this.engine, this.target, this.#field, request.sentAt, this.#leaseMs);
    tenure.token = tokenOf(result);
    const grant = new Grant(tenure, this.target).enter(this.terms, tenure.since);
    this.engine.tenures.add(tenure);
    return grant;
  }

  withdraw(): Promise<void> | undefined {
    const field = this.#field;
    const request = this.#request;
    if (field === undefined || !(request || this.#mayHaveTrace)) return undefined;
    // A later attempt takes a new field, which no late undo can remove.
    this.#field = this.#request = undefined;
    this.#mayHaveTrace = false;
    const erase = () => this.engine.erase(this.target, field, this.#leaseMs);
    if (request) {
      // The undo may overtake the attempt, so it is sent again when that is answered.
      request.onLateReply = () => void erase();
      request.cancel();
    }
    return erase();
  }

  /** Asking again with the same field starts the lease afresh. */
  #onSpentGrant(): undefined {
    this.#mayHaveTrace = true;
    if (++this.#spentGrants < MOST_SPENT_GRANTS) return undefined;
    throw new RedisUnavailableError(
      this.target.name,
      `its lease of ${this.#leaseMs} ms ran out before Redis's answer arrived. Use a longer lease.`,
    );
  }
}
