// Invariants of holds. Each gives a list of violations: `{ problem, at, evidence }`.
const { CLIENT_OPTIONS } = require('../settings');
const { groupBy } = require('../support');

function inOrderByName(holds) {
  const inOrder = holds.toSorted((a, b) => a.from - b.from);
  return groupBy(inOrder, ({ names }) => names);
}

/** Each hold, for each of its names, with the earlier holds of that name that were still valid when it began. */
function* arrivals(holds) {
  for (const [name, inOrder] of inOrderByName(holds)) {
    let present = [];
    for (const hold of inOrder) {
      present = present.filter(({ until }) => until > hold.from);
      yield { name, hold, present };
      present = [...present, hold];
    }
  }
}

/** No two valid holds on a name overlap, unless both are readers. */
function exclusion({ holds }) {
  return [...arrivals(holds.filter(({ permits }) => permits === undefined))].flatMap(({ name, hold, present }) =>
    present
      .filter((other) => !(other.isShared && hold.isShared))
      .map((other) => ({ problem: `two holders of ${name}`, at: hold.from, evidence: [other, hold] })),
  );
}

function permitLimit({ holds }) {
  return [...arrivals(holds.filter(({ permits }) => permits !== undefined))].flatMap(({ name, hold, present }) => {
    const evidence = [...present, hold];
    const out = evidence.reduce((sum, { permits }) => sum + permits, 0);
    return out > hold.capacity
      ? { problem: `${out} of ${hold.capacity} permits of ${name}`, at: hold.from, evidence }
      : [];
  });
}

function risingTokens({ holds }) {
  return [...inOrderByName(holds.filter(({ workload }) => workload === 'fenced'))].flatMap(([name, inOrder]) =>
    inOrder.flatMap((hold, index) => {
      const before = inOrder[index - 1];
      if (!before || hold.token > before.token) return [];
      return { problem: `the token of ${name} did not rise`, at: hold.from, evidence: [before, hold] };
    }),
  );
}

/**
 * Nobody who asks after a waiter has its place is served before it. A fault may rightly cost a waiter its place,
 * and so may a replica that is slow to confirm its grant, so only waits that can have met neither are judged.
 */
function fairOrder({ holds, faults, calmFrom }) {
  const faultsFrom = faults[0]?.from ?? Infinity;
  const fair = holds.filter(({ workload }) => workload === 'fair');
  const isUndisturbed = ({ askedAt, from }) =>
    (from < faultsFrom || askedAt > calmFrom) && from - askedAt < CLIENT_OPTIONS.replicaTimeoutMs;
  return fair
    .filter(isUndisturbed)
    .flatMap((waiter) =>
      fair
        .filter(({ askedAt, from }) => askedAt > waiter.queuedAt && from < waiter.from)
        .map((jumper) => ({ problem: 'a waiter was overtaken', at: jumper.from, evidence: [waiter, jumper] })),
    );
}

function reentry({ reentries }) {
  return reentries
    .filter(({ expected, seen }) => seen !== expected)
    .map((each) => ({ problem: `a re-entry gave ${each.seen}, not ${each.expected}`, evidence: [each] }));
}

module.exports = { exclusion, fairOrder, permitLimit, reentry, risingTokens };
