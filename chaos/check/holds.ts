// Invariants of holds.
import type { History, HoldRecord } from '../history';
import { CLIENT_OPTIONS } from '../settings';
import { groupBy } from '../support';
import type { Violation } from './violation';

function inOrderByName(holds: HoldRecord[]): Map<string, HoldRecord[]> {
  const inOrder = holds.toSorted((a, b) => a.from - b.from);
  return groupBy(inOrder, ({ names }) => names);
}

/** Each hold, for each of its names, with the earlier holds of that name that were still valid when it began. */
function* arrivals(holds: HoldRecord[]) {
  for (const [name, inOrder] of inOrderByName(holds)) {
    let present: HoldRecord[] = [];
    for (const hold of inOrder) {
      present = present.filter(({ until }) => until > hold.from);
      yield { name, hold, present };
      present = [...present, hold];
    }
  }
}

/** No two valid holds on a name overlap, unless both are readers. */
export function exclusion({ holds }: History): Violation[] {
  return [...arrivals(holds.filter(({ semaphore }) => !semaphore))].flatMap(({ name, hold, present }) =>
    present
      .filter((other) => !(other.isShared && hold.isShared))
      .map((other) => ({ problem: `two holders of ${name}`, at: hold.from, evidence: [other, hold] })),
  );
}

export function permitLimit({ holds }: History): Violation[] {
  return [...arrivals(holds.filter(({ semaphore }) => semaphore))].flatMap(({ name, hold, present }) => {
    const evidence = [...present, hold];
    const out = evidence.reduce((sum, { semaphore }) => sum + semaphore!.permits, 0);
    const { capacity } = hold.semaphore!;
    return out > capacity ? { problem: `${out} of ${capacity} permits of ${name}`, at: hold.from, evidence } : [];
  });
}

export function risingTokens({ holds }: History): Violation[] {
  return [...inOrderByName(holds.filter(({ workload }) => workload === 'fenced'))].flatMap(([name, inOrder]) =>
    inOrder.flatMap((hold, index) => {
      const before = inOrder[index - 1];
      if (hold.token !== undefined && hold.token > (before?.token ?? 0)) return [];
      return {
        problem: `the token of ${name} did not rise`,
        at: hold.from,
        evidence: before ? [before, hold] : [hold],
      };
    }),
  );
}

/**
 * Nobody who asks after a waiter has its place is served before it. A fault may rightly cost a waiter its place,
 * and so may a replica that is slow to confirm its grant, so only waits that can have met neither are judged.
 */
export function fairOrder({ holds, faults, faultsEndedAt }: History): Violation[] {
  const faultsFrom = faults[0]?.from ?? Infinity;
  const fair = holds.flatMap((hold) => (hold.queue ? { hold, from: hold.from, ...hold.queue } : []));
  return fair.flatMap(({ hold, from, askedAt, queuedAt }) => {
    const isUndisturbed =
      (from < faultsFrom || askedAt > faultsEndedAt) && from - askedAt < CLIENT_OPTIONS.replicaTimeoutMs;
    if (queuedAt === undefined || !isUndisturbed) return [];
    return fair
      .filter((later) => later.askedAt > queuedAt && later.from < from)
      .map((later) => ({ problem: 'a waiter was overtaken', at: later.from, evidence: [hold, later.hold] }));
  });
}

export function reentry({ reentries }: History): Violation[] {
  return reentries
    .filter(({ expected, seen }) => seen !== expected)
    .map((each) => ({ problem: `a re-entry gave ${each.seen}, not ${each.expected}`, evidence: [each] }));
}
