import { MAX_TIMER_MS } from '../base/clock';
import type { AcquireOptions } from '../base/options';

/** How much faster the server's clock may run than ours. */
const DRIFT = 0.01;
/** How late a timer may be and still tell the holder before a rival can get in. */
const TIMER_LAG_MS = 20;

/**
 * How either thread asks whether holders are still in the store: so often, about so many at most, and only about those
 * of which it has had no news for `afterMs`.
 */
export const CHECKS = { everyMs: 1000, most: 512, afterMs: 500 };
/** What the exit of the process leaves of a renewed lease, for writes that are still on their way. */
export const AFTER_EXIT_MS = 1000;

/** The local deadline of a lease. It counts from the request, since the server may have started it at once. */
export function validUntil(sentAt: number, leaseMs: number): number {
  return sentAt + leaseMs * (1 - DRIFT) - Math.min(leaseMs / 10, TIMER_LAG_MS);
}

/** A lease of at most `mostMs` that stays valid for `ms`, if it can. */
export function leaseFor(ms: number, mostMs: number): number {
  return Math.min(mostMs, MAX_TIMER_MS, Math.ceil((ms + 2 * TIMER_LAG_MS) / (1 - DRIFT)));
}

export function firstLease(
  { leaseMs, maxHoldMs = Infinity, minHoldMs = 0 }: AcquireOptions,
  watchdogTimeoutMs: number,
): number {
  return Math.max(minHoldMs, leaseFor(maxHoldMs, leaseMs ?? watchdogTimeoutMs));
}

/** The `maxHoldMs` of a hold binds its re-entries. `leftMs` is what remains of it. */
export function boundBy<Options extends AcquireOptions>(options: Options, leftMs: number): Options {
  const maxHoldMs = Math.max(1, leftMs);
  return maxHoldMs < (options.maxHoldMs ?? Infinity) ? { ...options, maxHoldMs } : options;
}

/** Whether the watchdog alone decides how long the lease is. */
export function hasWatchdogLease({ leaseMs, minHoldMs }: AcquireOptions): boolean {
  return leaseMs === undefined && !minHoldMs;
}
