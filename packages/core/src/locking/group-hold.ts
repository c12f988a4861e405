import { appended, EMPTY } from '../base/maps';
import { type GroupHolder, GroupLease } from '../leases/group-lease';
import type { Lease } from '../leases/lease';
import { Share } from '../leases/share';
import { Attempt } from '../ownership/claim';
import type { LockIdentity } from '../ownership/lookup';
import type { Granted } from '../store/lock-store';
import type { LeaseWaiter } from './lease-waiter';
import { MultiHold } from './multi-hold';
import type { SingleHold } from './single-hold';

/** The hold of a multi-lock that was taken in one step. It makes its members' holds only if something needs them. */
export class GroupHold extends MultiHold implements GroupHolder {
  readonly #lease: GroupLease;
  /** The attempts for which it stands in until then, in lists with one for each member. */
  #standsInFor: readonly (readonly Attempt[])[] = EMPTY;
  #lent: Attempt[] | undefined;

  constructor(
    identity: LockIdentity,
    private readonly winner: LeaseWaiter<GroupHold>,
    grant: Granted,
    now: number,
  ) {
    super(identity, EMPTY);
    const { watchdog } = winner.host;
    this.#lease = new GroupLease(watchdog, winner.lock, grant, new Share(winner.options, now, this), this);
    watchdog.addGroup(this.#lease);
  }

  override get isValid(): boolean {
    return (!this.isReleased && this.#lease.isFresh) || super.isValid;
  }

  protected override get members(): readonly SingleHold[] {
    this.#lease.split();
    return super.members;
  }

  override assignTo(attempts: readonly Attempt[]): void {
    if (!this.#lease.isLive) return super.assignTo(attempts);
    this.#standsInFor = appended(this.#standsInFor, attempts);
    for (const attempt of attempts) {
      attempt.hold = this;
      attempt.group = this.#lease;
    }
  }

  override attempts(): Attempt[] {
    if (!this.#lease.isLive) return super.attempts();
    if (!this.#lent) {
      const { namespaces } = this.winner.host;
      this.#lent = this.#lease.members.map(({ name, family }) => new Attempt(name, namespaces.of(family)));
      this.assignTo(this.#lent);
    }
    return [this.lend(this.identity), ...this.#lent];
  }

  onSplit(leases: readonly Lease[]): void {
    this.setMembers(leases.map((lease) => this.winner.holdOn(lease)));
    for (const attempts of this.#standsInFor) super.assignTo(attempts);
    // A hold that a callback has been given expects to last.
    if (this.#lent) super.attempts();
  }

  protected override leave(): Promise<void> {
    const released = this.#lease.release();
    if (!released) this.#lease.split();
    for (const attempts of this.#standsInFor) for (const attempt of attempts) attempt.forgetHold();
    return released ?? super.leave();
  }
}
