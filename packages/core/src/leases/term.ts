import type { LockRef } from '../store/lock-store';
import type { LeaseRecord } from './lease-record';
import type { ThreadLink } from './thread-link';
import { validUntil } from './timing';

/** A fixed lease of up to this long ends about as soon as a check could tell, so it needs no thread. */
const SHORT_LEASE_MS = 2000;

/** How long a lease lasts in Redis, by the answers and the requests so far. All times are on the local clock. */
export class LeaseTerm {
  // The times start as numbers, so that V8 changes them in place.
  /** Until when the holder may rely on the lease. */
  validUntil = -Infinity;
  /** Of the grant or renewal that lasts longest. */
  sentAt = -Infinity;
  leaseMs: number;
  /** Shows the lease to the renewal thread, while it is live. */
  record: LeaseRecord | undefined;
  /** When the latest grant or renewal was sent, which may have lengthened nothing. */
  renewedAt = -Infinity;
  /** When Redis lets go if every renewal has landed, answered or not. */
  #mayLastUntil = 0;

  constructor(sentAt: number, leaseMs: number) {
    this.sentAt = this.renewedAt = sentAt;
    this.leaseMs = leaseMs;
    this.validUntil = validUntil(sentAt, leaseMs);
  }

  get endsAtEarliest(): number {
    return Math.max(this.sentAt + this.leaseMs, this.validUntil);
  }

  get endsAtLatest(): number {
    return Math.max(this.endsAtEarliest, this.#mayLastUntil);
  }

  /**
   * When a third of the watchdog's lease has gone. A longer lease is renewed as often, in case it has had no check.
   * The time is rounded down to a grid, so that locks taken at about the same time are renewed in the same calls.
   */
  renewAt(watchdogTimeoutMs: number): number {
    const time = Math.min(this.endsAtEarliest, this.renewedAt + watchdogTimeoutMs) - (2 * watchdogTimeoutMs) / 3;
    return time - (time % (watchdogTimeoutMs / 30));
  }

  /** Whether the lease is over at `now`, after taking in what the renewal thread has done. */
  hasEnded(now: number): boolean {
    this.validUntil = Math.max(this.validUntil, this.record?.read() ?? 0);
    return this.record?.isGone || now >= this.validUntil;
  }

  /** Has the renewal thread look after the lease, if it needs that, and renew it up to `renewUntil`. */
  show(thread: ThreadLink | undefined, lock: LockRef, holderId: string, renewUntil: number): void {
    if (renewUntil > this.validUntil || this.leaseMs > SHORT_LEASE_MS) this.record ??= thread?.open(lock, holderId);
    this.record?.update(this.validUntil, renewUntil);
  }

  hide(): void {
    this.record?.close();
    this.record = undefined;
  }

  noteRequest(now: number, leaseMs: number): void {
    this.#mayLastUntil = Math.max(this.#mayLastUntil, now + leaseMs);
  }

  noteRenewal(sentAt: number, leaseMs: number): void {
    this.renewedAt = Math.max(this.renewedAt, sentAt);
    const deadline = validUntil(sentAt, leaseMs);
    if (deadline <= this.validUntil) return;
    this.sentAt = sentAt;
    this.leaseMs = leaseMs;
    this.validUntil = deadline;
  }
}
