// Decides what a request means, given what its task already holds.
import type { Engine } from '../engine';
import { LockReentryError } from '../errors';
import type { Kind } from '../kinds/kind';
import { type Context, findHold } from '../ownership/claims';
import type { Terms } from '../settings';
import type { Grant } from './grant';
import { LockBid } from './lock-bid';

/** Re-enters or refuses. Returns `undefined` if the request has nothing to do with the task's holds. */
export function nest(engine: Engine, kind: Kind, terms: Terms, context: Context): Promise<Grant | null> | undefined {
  const outer = heldBy(engine, context, kind.name, kind.family);
  const otherSide = kind.otherSide && heldBy(engine, context, kind.name, kind.otherSide);
  const other = otherSide && otherSide.isValid ? otherSide : undefined;
  if (!outer && !other) return undefined;
  terms.signal?.throwIfAborted();

  if (outer) {
    const isRefused = outer.isValid && (kind.reentry === 'refused' || outer.kind.reentry === 'refused');
    if (isRefused) throw new LockReentryError(kind.name, 'a non-reentrant lock');
    // Reads and writes under one write hold form one tree, in which siblings take turns.
    return outer.reenter(kind, terms, other && other.serial > outer.serial ? other : outer);
  }
  if (kind.family === 'write') throw new LockReentryError(kind.name, 'a reader');
  return other?.adopt(terms, () => engine.waitInsideHold(new LockBid(engine, kind, terms, other.field), terms));
}

function heldBy(engine: Engine, context: Context, name: string, family: string): Grant | undefined {
  const hold = findHold(context, name, engine.realm(family)) as Grant | undefined;
  return hold && (hold.isValid || !hold.hasLapsed) ? hold : undefined;
}
