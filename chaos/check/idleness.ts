// A lost wake-up, or a waiter that blocks the queue, breaks no rule of holds. It shows as a lock that nobody uses.
import type { FaultRecord, History, HoldRecord } from '../history';
import { CLIENT_OPTIONS, MULTI_NAMES } from '../settings';
import { groupBy } from '../support';
import type { Violation } from './violation';

/** A poll, and much time for a busy machine. */
const IDLE_MS = 5000;
/** Clients may stand back for some seconds after a fault in the servers, and then have to find the master. */
const SERVER_RECOVERY_MS = 10_000;

/** A time during which `waiter` wanted a lock, no fault kept it from asking, and nobody was seen to hold it. */
interface IdleSpell {
  name: string;
  waiter: HoldRecord;
  from: number;
  until: number;
}

/** Until when `fault` may keep `worker` from a free lock. Waiting must be right with no messages. */
function hindersUntil({ type, target, until }: FaultRecord, worker: string): number {
  if (target === 'servers') return until + SERVER_RECOVERY_MS;
  return target === worker && !type.startsWith('messages') ? until + CLIENT_OPTIONS.commandTimeoutMs : -Infinity;
}

/** Those that are longer than `leastMs`. */
export function* idleSpells({ holds, faults }: History, leastMs: number): Generator<IdleSpell> {
  const inOrder = holds.toSorted((a, b) => a.from - b.from);
  for (const [name, ofName] of groupBy(inOrder, ({ names }) => names)) {
    // A multi-lock has one of its names, unseen, while it waits for another.
    if (MULTI_NAMES.includes(name)) continue;
    // Before the first fault, all the workers are still starting at once.
    let lastUse = faults[0]?.from ?? -Infinity;
    for (const [index, next] of ofName.entries()) {
      const [idleFrom, until] = [lastUse, next.from];
      lastUse = Math.max(lastUse, next.until);
      if (until - idleFrom <= leastMs) continue;
      const earlier = faults.filter(({ from }) => from < until);
      for (const waiter of ofName.slice(index).filter(({ askedAt = Infinity }) => askedAt < until - leastMs)) {
        const from = Math.max(idleFrom, waiter.askedAt!, ...earlier.map((each) => hindersUntil(each, waiter.worker)));
        if (until - from > leastMs) yield { name, waiter, from, until };
      }
    }
  }
}

/**
 * A worker that is struck may cost its rivals two leases: it has at most two holds or places in one lock, and any
 * later place is behind theirs. A wait that never ends is not seen here, but as a lack of progress.
 */
export function idleLocks(history: History): Violation[] {
  const costMs = 2 * history.leaseMs;
  return [...idleSpells(history, IDLE_MS)].flatMap(({ name, waiter, from, until }) => {
    const recent = history.faults.filter((fault) => fault.from < until && from < fault.until + costMs);
    const struck = new Set(recent.map(({ target }) => target).filter((target) => target !== 'servers'));
    if (until - from <= IDLE_MS + struck.size * costMs) return [];
    const problem = `${name} was idle for ${Math.round(until - from)} ms while ${waiter.worker} waited`;
    return { problem, at: until, evidence: [waiter] };
  });
}
