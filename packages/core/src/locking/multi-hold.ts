import { LockLostError } from '../base/errors';
import { EMPTY } from '../base/maps';
import type { Attempt, Claim } from '../ownership/claim';
import type { LockIdentity } from '../ownership/lookup';
import { BaseHold } from './base-hold';
import type { SingleHold } from './single-hold';

/** A hold on several locks. Losing one loses it. */
export class MultiHold extends BaseHold {
  readonly token = undefined;
  readonly id = undefined;
  #members: readonly SingleHold[] = EMPTY;

  constructor(
    protected readonly identity: LockIdentity,
    members: readonly SingleHold[],
  ) {
    super();
    this.setMembers(members);
  }

  protected get members(): readonly SingleHold[] {
    return this.#members;
  }

  /** Gives each member's hold to the attempt with its index. */
  assignTo(attempts: readonly Attempt[]): void {
    this.members.forEach((member, index) => attempts[index]?.succeed(member));
  }

  get isValid(): boolean {
    return !this.isReleased && this.members.every((member) => member.isValid);
  }

  get isDismissed(): boolean {
    return this.loss !== undefined && this.members.every((member) => member.isDismissed || member.isReleased);
  }

  async count(): Promise<number> {
    if (this.isReleased) return 0;
    const counts = await Promise.all(this.members.map((member) => member.count()));
    return counts.reduce((least, count) => Math.min(least, count));
  }

  attempts(): Attempt[] {
    return [this.lend(this.identity), ...this.members.flatMap((member) => member.attempts())];
  }

  keepFor(ms: number): void {
    for (const member of this.members) member.keepFor(ms);
  }

  override noteClaim(claim: Claim): void {
    super.noteClaim(claim);
    for (const member of this.#members) member.noteClaim(claim);
  }

  async extend(ms: number): Promise<void> {
    if (!this.isValid)
      throw (
        this.loss ??
        new LockLostError((JSON.parse(this.identity.name) as string[]).join(', '), 'this hold was released')
      );
    await Promise.all(this.members.map((member) => member.extend(ms)));
  }

  async transfer(): Promise<string> {
    throw new TypeError('A multi-lock cannot be transferred. Take its locks one by one, and transfer each.');
  }

  protected setMembers(members: readonly SingleHold[]): void {
    this.#members = members;
    for (const member of members) {
      if (this.claim) member.noteClaim(this.claim);
      member.watchEnd(() => {
        if (member.loss) this.onLost(member.loss);
        else if (!this.isReleased)
          this.onLost(new LockLostError(member.lock.name, 'it was unlocked apart from its multi-lock'));
      });
      if (member.loss) this.onLost(member.loss);
    }
  }

  protected async leave(): Promise<void> {
    const outcomes = await Promise.allSettled(this.members.map((member) => member.release()));
    if (this.loss) throw this.loss;
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  }
}
