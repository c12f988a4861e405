import type { Terms } from '../settings';
import { MAX_TIMER_MS, now } from '../support/time';

/** A wait that can be cut short. */
export interface Limited {
  onDeadline(): void;
  onAbort(reason: unknown): void;
}

/** One listener per signal, however many wait on it: EventTarget warns at 11, and is slow to remove from many. */
const waitsBySignal = new WeakMap<AbortSignal, Set<Limited>>();

function abortAll(this: AbortSignal): void {
  for (const wait of waitsBySignal.get(this) ?? []) wait.onAbort(this.reason);
}

/** Enforces a positive `waitMs` and the signal, until the returned function is called. */
export function enforceLimits({ waitMs, signal }: Terms, wait: Limited): (() => void) | undefined {
  const hasDeadline = waitMs > 0 && waitMs < Infinity;
  if (!hasDeadline && !signal) return undefined;

  let timer: NodeJS.Timeout | undefined;
  const deadline = now() + waitMs;
  // A timer may fire a little early, and cannot span more than 24 days.
  const arm = (ms: number) => (timer = setTimeout(check, Math.min(Math.ceil(ms), MAX_TIMER_MS)));
  const check = () => (now() < deadline ? arm(deadline - now()) : wait.onDeadline());
  if (hasDeadline) arm(waitMs);

  const waits = signal && (waitsBySignal.get(signal) ?? new Set());
  if (signal && waits?.add(wait).size === 1) {
    waitsBySignal.set(signal, waits);
    signal.addEventListener('abort', abortAll);
  }
  return () => {
    clearTimeout(timer);
    if (waits?.delete(wait) && waits.size === 0) signal?.removeEventListener('abort', abortAll);
  };
}

/** Settles like `work`, unless the signal aborts first, or `waitMs` passes, which gives `null`. */
export function within<T>(terms: Terms, work: Promise<T>): Promise<T | null> {
  let liftLimits: (() => void) | undefined;
  const limit = new Promise<null>((resolve, reject) => {
    terms.signal?.throwIfAborted();
    if (terms.waitMs === 0) resolve(null);
    liftLimits = enforceLimits(terms, { onDeadline: () => resolve(null), onAbort: reject });
  });
  return Promise.race([limit, work]).finally(liftLimits);
}
