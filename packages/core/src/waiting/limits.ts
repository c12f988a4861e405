import type { Clock, Timer } from '../base/clock';
import { getOrCreate } from '../base/maps';
import type { CheckedOptions } from '../base/options';
import { Queue } from '../base/queue';

/** A wait that can be cut short. */
export interface LimitedWait {
  onDeadline(): void;
  fail(reason: unknown): void;
}

/**
 * One listener per signal, however many wait on it: EventTarget warns at 11, and is slow to remove from many. A signal may
 * last as long as the process, and a `Set` would then have the fault that `ChurningMap` describes.
 */
const waitsBySignal = new WeakMap<AbortSignal, Queue<LimitedWait>>();

function abortAll(this: AbortSignal): void {
  for (const wait of waitsBySignal.get(this)?.toArray() ?? []) wait.fail(this.reason);
}

/** Enforces a positive `waitMs` and the signal, until the returned function is called. */
export function enforceLimits(
  clock: Clock,
  { waitMs, signal }: CheckedOptions,
  wait: LimitedWait,
): (() => void) | undefined {
  const hasDeadline = waitMs > 0 && waitMs < Infinity;
  if (!hasDeadline && !signal) return undefined;

  let timer: Timer | undefined;
  const deadline = clock.now() + waitMs;
  // A timer may fire a little early.
  const arm = (ms: number) => (timer = clock.setTimer(ms, check));
  const check = () => (clock.now() < deadline ? arm(deadline - clock.now()) : wait.onDeadline());
  if (hasDeadline) arm(waitMs);

  const stopListening = signal && failOnAbort(signal, wait);
  return () => {
    timer?.cancel();
    stopListening?.();
  };
}

function failOnAbort(signal: AbortSignal, wait: LimitedWait): () => void {
  const waits = getOrCreate(waitsBySignal, signal, () => new Queue<LimitedWait>());
  if (!waits.first) signal.addEventListener('abort', abortAll);
  const node = waits.push(wait);
  return () => {
    waits.remove(node);
    if (!waits.first) signal.removeEventListener('abort', abortAll);
  };
}

/** `options` with what is left of `waitMs`, for a call that was made at `since`. */
export function restOf<Options extends CheckedOptions>(options: Options, since: number, clock: Clock): Options {
  return options.waitMs === Infinity
    ? options
    : { ...options, waitMs: Math.max(0, since + options.waitMs - clock.now()) };
}

/** Settles like `work`, unless the signal aborts first, or `waitMs` passes, which gives `null`. */
export function within<T>(clock: Clock, options: CheckedOptions, work: Promise<T>): Promise<T | null> {
  return options.waitMs === Infinity && !options.signal ? work : withinLimits(clock, options, work);
}

async function withinLimits<T>(clock: Clock, options: CheckedOptions, work: Promise<T>): Promise<T | null> {
  let liftLimits: (() => void) | undefined;
  try {
    return await new Promise<T | null>((resolve, reject) => {
      // First, so that a failure of work which nobody waits for is no unhandled rejection.
      work.then(resolve, reject);
      options.signal?.throwIfAborted();
      if (options.waitMs === 0) resolve(null);
      else liftLimits = enforceLimits(clock, options, { onDeadline: () => resolve(null), fail: reject });
    });
  } finally {
    liftLimits?.();
  }
}
