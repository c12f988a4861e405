import { nextTurn } from '../base/clock';
import { isAwaited } from '../ownership/awaited';
import type { Attempt, Claim } from '../ownership/claim';
import type { Entry } from '../ownership/claim-table';
import type { Position } from '../ownership/frame';
import { hasPromiseHooks } from '../ownership/hooks';
import { findEntry, findOwnEntry, type LockIdentity } from '../ownership/lookup';
import type { BaseHold } from './base-hold';

/** Decides, for one lock object, which attempt a task means by `unlock()` and by its queries. */
export class Owners {
  #held = 0;
  /** The bare hold that was taken while the object had none. If it is the only one, a task with no record of its own may mean it. */
  #first: Claim | undefined;

  /** Notes what a bare `lock()` or `tryLock()` through this object has won. */
  noteHold(claim: Claim, hold: BaseHold): void {
    claim.attempt.succeed(hold, this);
    if (++this.#held === 1) this.#first = claim;
  }

  noteRelease(attempt: Attempt): void {
    this.#held--;
    if (attempt === this.#first?.attempt) this.#first = undefined;
  }

  noteFailure(claim: Claim, error: unknown, requestedId: string | undefined): void {
    claim.attempt.failure = { error, requestedId, isAnswered: false };
    // Where tasks have no records, the `finally` of the one that failed could not be told from the holder's.
    if (!hasPromiseHooks()) this.#first = undefined;
  }

  /** The caller's innermost hold, unless the caller is work that the holder has left behind. */
  async ownHold(caller: Position, lock: LockIdentity): Promise<BaseHold | undefined> {
    const entry = findOwnEntry(caller, lock);
    if (!entry?.claim.attempt.hold) return undefined;
    // The caller's step has to end before it is known who waits for it.
    await nextTurn();
    return isAwaited(caller, entry) ? (entry.claim.attempt.hold as BaseHold | undefined) : undefined;
  }

  /** The attempt that `unlock()` answers. It takes a turn of the event loop only if there is doubt. */
  attemptToUnlock(
    caller: Position,
    lock: LockIdentity,
  ): Attempt<BaseHold> | Promise<Attempt<BaseHold> | undefined> | undefined {
    const sole = this.#held === 1 ? this.#first : undefined;
    if (sole && !hasPromiseHooks()) return sole.attempt as Attempt<BaseHold>;
    const entry = findOwnEntry(caller, lock);
    if (!entry) return sole && ifTrue(sole, () => sole.isAbandoned);
    const { claim } = entry;
    if (claim.attempt.hold) {
      // Work that a holder left behind may release a bare hold for it, as in `job().finally(unlock)`.
      if (entry.isScoped) return failureSince(entry, caller) ?? ifTrue(claim, () => isAwaited(caller, entry));
      if (claim.isSecondInLine) return ifTrue(claim, () => !claim.isSecondInLine);
    }
    return claim.attempt as Attempt<BaseHold>;
  }
}

/** `withLock` releases its own hold. So an `unlock()` in its callback is for a nested call that has failed there, if one has. */
function failureSince(held: Entry, caller: Position): Attempt<BaseHold> | undefined {
  if ((held.claim.attempt.hold as BaseHold).isBare) return undefined;
  const isOpenFailure = ({ since, claim }: Entry) => since > held.since && claim.attempt.failure?.isAnswered === false;
  return findEntry(caller, held.claim.attempt, isOpenFailure)?.claim.attempt as Attempt<BaseHold> | undefined;
}

/** A claim that is on its way from one function to the next has arrived by the next turn. */
async function ifTrue(claim: Claim, test: () => boolean): Promise<Attempt<BaseHold> | undefined> {
  await nextTurn();
  return test() ? (claim.attempt as Attempt<BaseHold>) : undefined;
}
