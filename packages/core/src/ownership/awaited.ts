// Whether a holder is waiting for a call. Ask only between steps: a running step has yet to be read.
import type { Claimant } from './claim';
import type { Entry } from './claim-table';
import type { Edge, Frame, Position } from './frame';

/** Told of each function that has left the call behind, and the serial at which it started that work. */
type OnObstacle = (frame: Claimant, serial: number) => void;

/** Whether every function between `caller` and the holder of `entry` is waiting for the work that made the call. */
export function isAwaited(caller: Position, entry: Entry): boolean {
  return isReached(caller, entry, undefined, undefined);
}

/** Calls `onChange` when a call that is not awaited may have become so, unless the returned function is called first. */
export function watchAwaited(caller: Position, entry: Entry, onChange: () => void): () => void {
  const watched: Claimant[] = [];
  const watch: OnObstacle = (frame, serial) => {
    frame.watch(serial, onChange);
    watched.push(frame);
  };
  if (isReached(caller, entry, watch, undefined)) onChange();
  return () => watched.forEach((frame) => frame.unwatch(onChange));
}

/** Whether the caller has a fallback claim, while some function still has the claim itself. */
export function isSecondInLine({ claim }: Entry): boolean {
  return claim.original !== undefined && (claim.isWithdrawn || claim.original.frames.length > 0);
}

/** A helper's `for await` is taken to be over its own promises while it has any, and only then over its callers'. */
function hasOwnWork(helper: Frame | undefined, caller: Frame, onObstacle: OnObstacle | undefined): boolean {
  if (helper === caller || !helper?.hasOpenWork) return false;
  onObstacle?.(helper, 0);
  return true;
}

function isReached(
  from: Position,
  entry: Entry,
  onObstacle: OnObstacle | undefined,
  tried: Set<Edge> | undefined,
): boolean {
  if (isSecondInLine(entry)) {
    for (const frame of entry.claim.original?.frames ?? []) onObstacle?.(frame, 0);
    return false;
  }

  const waitsFor = (frame: Claimant, serial: number): boolean => {
    if (serial >= frame.waitsFrom) return true;
    onObstacle?.(frame, serial);
    return false;
  };
  let isOfStream = from.stream !== undefined;
  for (let at = from; at.frame; at = at.frame.start) {
    const { frame, serial } = at;
    if (!waitsFor(frame, serial)) {
      for (const edge of frame.edges ?? []) {
        if (edge.from > serial || tried?.has(edge)) continue;
        if (edge.kind === 'stream' && !isOfStream) continue;
        if (edge.kind === 'for await' && hasOwnWork(edge.waiter.frame, frame, onObstacle)) continue;
        if (isReached(edge.waiter, entry, onObstacle, (tried ??= new Set()).add(edge))) return true;
      }
      return false;
    }
    // A function that is still running, and that no stream has called, is the one that reads the stream.
    isOfStream = frame.stream !== undefined || (isOfStream && frame.hasReturned);
    if (frame !== entry.frame) continue;
    // If that function has ended, the holders are now those that it returned to.
    return !frame.hasEnded || entry.claim.frames.every((holder) => waitsFor(holder, serial));
  }
  return false;
}
