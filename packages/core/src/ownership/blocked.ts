// Which holders cannot go on until a call has ended. Unlike for a re-entry, a doubt counts against: a wrong "yes" here
// would fail a call that was going to succeed.
import { isAwaited } from './awaited';
import type { Entry } from './claim-table';
import type { Position } from './frame';
import { hasPromiseHooks } from './hooks';

/** The claims on open holds that the caller's functions had when they called, innermost first. */
export function* heldEntries(caller: Position): Generator<Entry> {
  for (let at = caller; at.frame; at = at.frame.start) {
    for (const entry of at.frame.claims?.entries() ?? []) {
      if (entry.since < at.serial && !entry.claim.isWithdrawn && entry.claim.attempt.isHeld) yield entry;
    }
  }
}

/** Whether the holder of `entry` is waiting for the call that was made at `caller`. Ask only between steps. */
export function isBlockedBy(entry: Entry, caller: Position): boolean {
  // A hold whose task has finished is released by somebody else, as in `start()` and `stop()`.
  if (entry.claim.isAbandoned || !isAwaited(caller, entry)) return false;
  if (!hasPromiseHooks()) return true;
  for (let { frame } = caller; frame; frame = frame.start.frame) {
    // It awaits a promise from outside the hold, which may have nothing to do with its work.
    if (frame.waitsFrom === 0 && !frame.hasReturned) return false;
    if (frame === entry.frame) break;
  }
  return true;
}
