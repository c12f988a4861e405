import { Claim, findClaim, findHold, type OwnedHold } from './claims';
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
  ) {}

  /** The calling task's innermost hold. */
  get ownHold(): OwnedHold | undefined {
    return findHold(currentContext(), this.name, this.realm);
  }

  begin(): Claim {
    const claim = new Claim(this.name, this.realm, this.#id);
    if (followsAwait) this.#sole = this.#pending + this.#held === 0 ? claim : undefined;
    this.#soleOrigin = findClaim(currentContext(), this.name, this.realm)?.id;
    this.#pending++;
    return claim;
  }

  end(claim: Claim, hold: OwnedHold | undefined): void {
    claim.settle(hold);
    this.#pending--;
    if (hold) {
      this.#held++;
      hold.onLeft = () => this.#held--;
    }
    // Where no task has records, waiters on a shared object must not stop its holder from unlocking.
    if (!followsAwait) this.#sole = hold && this.#held === 1 ? claim : undefined;
  }

  holdToUnlock(): OwnedHold | undefined {
    const { name, realm } = this;
    const context = currentContext();
    const newest = findClaim(context, name, realm);
    if (newest?.hold) return newest.hold;
    // A `finally` after a failed attempt on this object must not reach a hold that the caller's caller took.
    const failedHere = newest?.hasFailed && newest.gateId === this.#id;
    const own = findClaim(context, name, realm, (each) => !!each.hold && (!failedHere || each.gateId === this.#id));
    if (own) return own.hold;
    // A record that the sole hold's task does not share marks the caller as somebody else.
    return newest === undefined || newest.id === this.#soleOrigin ? this.#sole?.hold : undefined;
  }
}
