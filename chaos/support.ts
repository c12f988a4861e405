import { eventually } from '../test/support/scope';
import { HANG_MS } from './settings';

/** Milliseconds on the machine's monotonic clock, which all of its processes share. */
export const now = () => Number(process.hrtime.bigint()) / 1e6;

/** Resolves with the first truthy result of `probe`. An error from it counts as "not yet". */
export function until<T>(probe: () => T | Promise<T>): Promise<NonNullable<Exclude<T, false>>> {
  return eventually(probe, HANG_MS);
}

/** Resolves with whether `work` was done in time. */
export async function isDoneWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  let timer;
  const late = new Promise<boolean>((resolve) => (timer = setTimeout(resolve, ms, false)));
  try {
    return await Promise.race([work.then(() => true), late]);
  } finally {
    clearTimeout(timer);
  }
}

/** A map from each key to the items that have it. */
export function groupBy<T>(items: readonly T[], keysOf: (item: T) => string | string[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    for (const key of [keysOf(item)].flat()) {
      const group = groups.get(key) ?? [];
      groups.set(key, group);
      group.push(item);
    }
  }
  return groups;
}
