// Whether a holder is waiting for a call: the one test behind re-entry, `LOCK_REENTRY` and the edges of a deadlock.
// Ask only between steps, since a running step has yet to show what it awaits.
import type { Entry } from './claim-table';
import { type Frame, type Position, Work } from './frame';
import { hasPromiseHooks } from './hooks';
import { presumedWaiters } from './manual-promises';
import { watch } from './watchers';

/** Whether a function that has the claim of `entry` is waiting for the call that was made at `caller`. */
export function isAwaited(caller: Position, entry: Entry): boolean {
  return search(caller, entry, undefined);
}

/** Calls `onChange` when a call that is not awaited may have become so, unless the returned function is called first. */
export function watchAwaited(caller: Position, entry: Entry, onChange: () => void): () => void {
  const seen = new Set<object>();
  if (search(caller, entry, seen)) onChange();
  return watch(seen, onChange);
}

/** Whether a timer or a tick lies between the holder of `entry` and the call that was made at `caller`. */
export function isPastTimer({ frame }: Position, entry: Entry): boolean {
  return frame !== undefined && frame.timerSerial > entry.since;
}

/** Depth first, from the call to whatever waits for it. `seen` gets each thing whose change could alter the answer. */
function search(caller: Position, entry: Entry, seen: Set<object> | undefined): boolean {
  const { claim } = entry;
  seen?.add(claim).add(claim.original ?? claim);
  if (claim.isSecondInLine) return false;
  // With no hooks, all that a holder's callback starts counts.
  if (!hasPromiseHooks()) return true;
  const { isAbandoned } = claim;
  const visited = new Set<Work>();
  const trail: Trail = [];
  for (let work: Work | undefined = caller; work; work ??= backtrack(trail, seen)) {
    if (work.isSettled || visited.has(work)) {
      work = undefined;
      continue;
    }
    const waiter: Frame | undefined = work.waiter ?? work.body;
    if ((waiter && claim.isOwnedBy(waiter)) || (isAbandoned && isSuccessor(work, entry))) return true;
    visited.add(work);
    seen?.add(work);
    trail.push(work);
    work = work.waiter?.promise ?? (work.isChained ? undefined : work.soleDependent);
  }
  return false;
}

/** The path so far. Most are of plain awaits, so the other waiters of a work are listed only on the way back. */
type Trail = (Work | Iterator<Work, void>)[];

function backtrack(trail: Trail, seen: Set<object> | undefined): Work | undefined {
  for (let last = trail.pop(); last; last = trail.pop()) {
    const waiters = last instanceof Work ? waitersOf(last, seen) : last;
    const { value } = waiters.next();
    if (!value) continue;
    trail.push(waiters);
    return value;
  }
  return undefined;
}

function* waitersOf(work: Work, seen: Set<object> | undefined): Generator<Work, void> {
  if (work.waiter?.promise) return yield work.waiter.promise;
  if (work.isChained) yield lastLink(work);
  yield* work.dependents;
  yield* presumedWaiters(work, seen);
}

function lastLink(first: Work): Work {
  const links: Work[] = [];
  let last = first;
  for (let next: Work | undefined = first; next; [next] = last.laterLink ? [last.laterLink] : last.dependents) {
    links.push((last = next));
    if (!last.isChained) break;
  }
  for (const link of links) if (link !== last) link.laterLink = last;
  return last;
}

/** Whether `work` is the call that a holder left its hold to when it ended, as a middleware does with `next()`. */
function isSuccessor(work: Work, { frame: holder }: Entry): boolean {
  let start = work;
  while (start.frame && start.frame !== holder && start.frame.start.stepSerial === start.stepSerial) {
    if (start.frame.kind === 'async') return false;
    start = start.frame.start;
  }
  return start.frame === holder && start.serial > (holder as Frame).successorsFrom;
}
