import { Claim, findClaim, type OwnedHold } from './claims';
import { currentContext, followsAwait } from './context';

let gatesMade = 0;

/** One lock object's memory of the attempts made through it. It decides which hold an `unlock()` may release. */
export class Gate {
  readonly #id = ++gatesMade;
  #pending = 0;
  #held = 0;
  /** The one claim that a task with no record of its own could mean, if that is beyond doubt. */
  #sole: Claim | undefined;
  /** The id of the newest claim that the task behind `#sole` had before it. */
  #soleOrigin: number | undefined;

  constructor(
    private readonly name: string,
    private readonly realm: object,
    private readonly isReentrant: boolean,
  ) {}

  /** The calling task's latest attempt on this name. */
  get newest(): Claim | undefined {
    return findClaim(currentContext(), this.name, this.realm);
  }

  /** The calling task's innermost hold. */
  get ownHold(): OwnedHold | undefined {
    const { newest } = this;
    if (!newest || newest.hold) return newest?.hold;
    const claim = findClaim(currentContext(), this.name, this.realm, (each) => each.hold !== undefined);
    // After a failed re-entry, a `finally` would reach the hold of the caller's caller, who is still at work. Where
    // asking again always fails, it is more likely the holder itself, if the object is the same.
    const isOutOfReach = newest.hasFailed && (this.isReentrant || claim?.gateId !== this.#id);
    return isOutOfReach && claim?.hold?.isValid ? undefined : claim?.hold;
  }

  /** A scoped hold has a callback that releases it, so no `unlock()` from elsewhere can mean it. */
  begin(isScoped: boolean): Claim {
    const claim = new Claim(this.name, this.realm, this.#id);
    if (followsAwait) this.#sole = !isScoped && this.#pending + this.#held === 0 ? claim : undefined;
    this.#soleOrigin = this.newest?.id;
    this.#pending++;
    return claim;
  }

  end(claim: Claim, hold: OwnedHold | undefined, isScoped: boolean): void {
    claim.settle(hold);
    this.#pending--;
    if (hold) {
      this.#held++;
      hold.onLeft = () => {
        this.#held--;
        claim.close();
      };
    }
    // Where no task has records, waiters on a shared object must not stop its holder from unlocking.
    if (!followsAwait) this.#sole = hold && !isScoped && this.#held === 1 ? claim : undefined;
  }

  holdToUnlock(): OwnedHold | undefined {
    const { ownHold } = this;
    if (ownHold) return ownHold;
    // A failure, or a record that the sole hold's task does not share, marks the caller as somebody else.
    const { newest } = this;
    return !newest || (!newest.hasFailed && newest.id === this.#soleOrigin) ? this.#sole?.hold : undefined;
  }
}
