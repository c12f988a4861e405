import type { History, SetRecord } from '../history';
import type { Violation } from './violation';

/** The numbers that the store accepted, and that a later write wiped out. */
export function lostUpdates({ accepted, present }: SetRecord): number[] {
  const kept = new Set(present);
  return accepted.filter((number) => !kept.has(number));
}

/** Other sets may lose updates, since their writers can be paused past the lease. */
export function fencedUpdates({ sets, holds }: History): Violation[] {
  return sets
    .filter(({ isFenced }) => isFenced)
    .flatMap(lostUpdates)
    .map((number) => {
      const evidence = holds.filter(({ id }) => id === number);
      return { problem: `the fenced update ${number} was lost`, at: evidence[0]?.until, evidence };
    });
}
