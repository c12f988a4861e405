import { validUntil } from './timing';

/** How long a lease lasts in Redis, by the answers and the requests so far. All times are on the local clock. */
export class LeaseTerm {
  // The times start as numbers, so that V8 changes them in place.
  /** Of the grant or renewal that lasts longest. */
  #sentAt = -Infinity;
  #leaseMs: number;
  /** Of the latest grant or renewal, which may have lengthened nothing. */
  #renewedAt = -Infinity;
  /** The deadline to which the renewal thread has renewed it, or 0. */
  #extendedUntil = 0;
  /** When Redis lets go if every renewal has landed, answered or not. */
  #mayLastUntil = 0;

  constructor(sentAt: number, leaseMs: number) {
    this.#sentAt = this.#renewedAt = sentAt;
    this.#leaseMs = leaseMs;
  }

  get sentAt(): number {
    return this.#sentAt;
  }

  get leaseMs(): number {
    return this.#leaseMs;
  }

  /** Until when its holder may rely on it. */
  get validUntil(): number {
    return Math.max(validUntil(this.#sentAt, this.#leaseMs), this.#extendedUntil);
  }

  get endsAtEarliest(): number {
    return Math.max(this.#sentAt + this.#leaseMs, this.#extendedUntil);
  }

  get endsAtLatest(): number {
    return Math.max(this.endsAtEarliest, this.#mayLastUntil);
  }

  /** When a third of the watchdog's lease has gone. A longer lease is renewed as often, to hear of a loss as soon. */
  renewAt(watchdogTimeoutMs: number): number {
    return Math.min(this.endsAtEarliest, this.#renewedAt + watchdogTimeoutMs) - (2 * watchdogTimeoutMs) / 3;
  }

  noteRequest(now: number, leaseMs: number): void {
    this.#mayLastUntil = Math.max(this.#mayLastUntil, now + leaseMs);
  }

  noteRenewal(sentAt: number, leaseMs: number): void {
    this.#renewedAt = Math.max(this.#renewedAt, sentAt);
    if (validUntil(sentAt, leaseMs) <= this.validUntil) return;
    this.#sentAt = sentAt;
    this.#leaseMs = leaseMs;
  }

  noteThreadRenewal(deadline: number): void {
    this.#extendedUntil = deadline;
  }
}
