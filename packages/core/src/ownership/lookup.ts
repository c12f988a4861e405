// What a task has, seen from the position of one of its calls.
import type { Attempt } from './claim';
import type { Entry } from './claim-table';
import type { Position } from './frame';

/** Which lock is meant. */
export type LockIdentity = Pick<Attempt, 'name' | 'namespace'>;

/** The innermost claim on `lock` that passes `test`, among those that the caller's functions had when they called. */
export function findEntry(caller: Position, lock: LockIdentity, test: (entry: Entry) => boolean): Entry | undefined {
  for (let at = caller; at.frame; at = at.frame.start) {
    const found = findInFrame(at, lock, test);
    if (found) return found;
  }
  return undefined;
}

/**
 * The claim that the caller means by `unlock()`. A function's own hold comes before whatever failed since. Its own
 * failure comes before the holds of its callers, who are still at work. Failing both, it is a released one, if any.
 */
export function findOwnEntry(caller: Position, lock: LockIdentity): Entry | undefined {
  for (let at = caller; at.frame; at = at.frame.start) {
    const found = findInFrame(at, lock, hasHold) ?? findInFrame(at, lock, hasFailed);
    if (found) return found;
  }
  return findEntry(caller, lock, () => true);
}

/** The claims on open holds that the caller's functions had when they called, innermost first. */
export function* heldEntries(caller: Position): Generator<Entry> {
  for (let at = caller; at.frame; at = at.frame.start) {
    for (const entry of at.frame.claims?.heldAt(at.serial) ?? []) {
      entry.claim.attempt.group?.split();
      yield entry;
    }
  }
}

function findInFrame({ frame, serial }: Position, lock: LockIdentity, test: (entry: Entry) => boolean) {
  for (let entry = frame?.claims?.newest(lock.name); entry; entry = entry.older) {
    const { claim } = entry;
    if (entry.since >= serial || claim.attempt.namespace !== lock.namespace || claim.isWithdrawn) continue;
    claim.attempt.group?.split();
    if (test(entry)) return entry;
  }
  return undefined;
}

const hasHold = ({ claim }: Entry) => claim.attempt.isUnreleased;
const hasFailed = ({ claim }: Entry) => claim.attempt.failure !== undefined;
