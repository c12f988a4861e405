import * as timers from 'node:timers';

/** Out of the reach of fake timers, under which a user's unit test would hang in `lock()`. */
const { setImmediate: realSetImmediate } = timers;

/** Resolves in the next turn of the event loop, when every job that is queued by now has run. */
export async function nextTurn(): Promise<void> {
  await new Promise((resolve) => realSetImmediate(resolve));
}

/** The longest delay that `setTimeout` honours. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

/** How long a call that has failed waits for its tidying up in Redis, which then goes on without it. */
export const WITHDRAW_MS = 50;

/** Milliseconds on the monotonic clock. */
export function now(): number {
  return performance.now();
}

/** A delay that doubles with `round`, from `firstMs` up to `mostMs`, less a random part of up to a half. */
export function backoff(round: number, firstMs: number, mostMs: number): number {
  return Math.ceil(Math.min(mostMs, firstMs * 2 ** round) * (1 - Math.random() / 2));
}

/** Resolves after `ms`. It does not keep the process alive. */
export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => void setTimeout(resolve, ms).unref());
}

/** Resolves when `work` settles either way, or after `ms` if that is sooner. */
export function atMost(ms: number, work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, Math.min(ms, MAX_TIMER_MS));
    const done = () => {
      clearTimeout(timer);
      resolve();
    };
    work.then(done, done);
  });
}

/**
 * Calls `onSilence` after `ms`, unless the returned function is called first. After a blocked event loop, timers
 * run before sockets are read, so the verdict waits for one read: the answer may have been there all along.
 */
export function afterSilence(ms: number, onSilence: () => void): () => void {
  let verdict: NodeJS.Immediate | undefined;
  const timer = setTimeout(() => (verdict = setImmediate(onSilence)), Math.min(ms, MAX_TIMER_MS));
  return () => {
    clearTimeout(timer);
    if (verdict) clearImmediate(verdict);
  };
}
