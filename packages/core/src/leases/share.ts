import type { LockLostError } from '../base/errors';
import type { AcquireOptions } from '../base/options';
import { validUntil } from './timing';

export interface LossListener {
  onLost(loss: LockLostError): void;
}

/** What one hold needs of a lease. An outermost hold and each of its re-entries have a share of the same one. */
export class Share {
  since!: number;
  /** The lease is renewed up to this time on its behalf. 0 for a fixed lease. */
  renewUntil!: number;
  /** It needs the lock no longer than this. */
  runsOutAt!: number;
  /** Neither it nor its re-entries may keep the lock past this. */
  limit!: number;

  constructor(
    options: AcquireOptions,
    since: number,
    readonly listener: LossListener,
  ) {
    this.start(options, since);
  }

  start({ leaseMs, maxHoldMs = Infinity }: AcquireOptions, since: number): void {
    this.since = since;
    this.limit = since + maxHoldMs;
    this.renewUntil = leaseMs === undefined ? this.limit : 0;
    this.runsOutAt = leaseMs === undefined ? this.limit : Math.min(this.limit, validUntil(since, leaseMs));
  }

  extend(now: number, leaseMs: number): void {
    this.runsOutAt = Math.max(this.runsOutAt, Math.min(this.limit, validUntil(now, leaseMs)));
  }
}

/** The shares of one lease. Most leases only ever have one, and then there is no list. */
export class Shares {
  size = 0;
  /** The lease is renewed up to this time. */
  renewUntil = 0;
  #first: Share | undefined;
  #reentries: Set<Share> | undefined;

  /** No share needs the lock longer than this. */
  get runsOutAt(): number {
    return this.#latest('runsOutAt');
  }

  /** No share with a fixed lease needs the lock longer than this. */
  get fixedUntil(): number {
    return this.all().reduce((latest, share) => (share.renewUntil ? latest : Math.max(latest, share.runsOutAt)), 0);
  }

  add(share: Share): void {
    if (this.size++ === 0) this.#first = share;
    else (this.#reentries ??= new Set()).add(share);
    this.renewUntil = Math.max(this.renewUntil, share.renewUntil);
  }

  restart(share: Share, options: AcquireOptions, now: number): void {
    share.start(options, now);
    this.renewUntil = this.#latest('renewUntil');
  }

  remove(share: Share): void {
    if (share === this.#first) this.#first = undefined;
    else this.#reentries?.delete(share);
    if (--this.size > 0) this.renewUntil = this.#latest('renewUntil');
  }

  all(): Share[] {
    return [...(this.#first ? [this.#first] : []), ...(this.#reentries ?? [])];
  }

  /** The first share usually has no limit, which ends the search. */
  #latest(time: 'renewUntil' | 'runsOutAt'): number {
    let latest = this.#first?.[time] ?? 0;
    for (const share of this.#reentries ?? []) {
      if (latest === Infinity) break;
      latest = Math.max(latest, share[time]);
    }
    return latest;
  }
}
