import { LockLostError } from '../base/errors';
import { topics } from '../base/events';
import type { QueueNode } from '../base/queue';
import { Deferred, type Receiver } from '../base/receiver';
import type { Job } from '../base/scheduler';
import { memberId } from '../store/holder-ids';
import type { Gone, Granted, LockRef, Released } from '../store/lock-store';
import { type Lease, type LeaseKeeper, REMOVED } from './lease';
import type { LossListener, Share } from './share';
import { LeaseTerm } from './term';
import { CHECKS } from './timing';

/** The watchdog, as its groups see it. */
export interface GroupKeeper extends LeaseKeeper {
  start(lock: LockRef, grant: Granted, since: number, sliceEndsAt?: number, term?: LeaseTerm): Lease;
  onGroupStopped(group: GroupLease): void;
  onGroupEnded(group: GroupLease): void;
}

export interface GroupHolder extends LossListener {
  /** Gets a lease for each member, and must join them at once. */
  onSplit(leases: readonly Lease[]): void;
}

/**
 * One lease for all the members of a group, which is all that most multi-locks need. It can only be released whole.
 * For anything else, and before a renewal or a check is due, it is split into a `Lease` for each member.
 */
export class GroupLease implements Job, Receiver<Released | Gone> {
  dueAt = 0;
  heapIndex = -1;
  /** True until it is split, or its release begins. */
  isLive = true;
  node: QueueNode<GroupLease> | undefined;
  readonly members: readonly LockRef[];
  /** One for each member, since the renewal thread knows nothing of groups. */
  readonly #terms: readonly LeaseTerm[];
  #released!: Deferred<void>;

  constructor(
    private readonly keeper: GroupKeeper,
    readonly lock: LockRef,
    private readonly grant: Granted,
    private readonly share: Pick<Share, 'since' | 'renewUntil' | 'runsOutAt'>,
    private readonly holder: GroupHolder,
  ) {
    this.members = lock.members ?? [];
    this.#terms = this.members.map((member, index) => {
      const term = new LeaseTerm(grant.sentAt, grant.leaseMs);
      term.show(keeper.thread, member, memberId(grant.holderId, index), share.renewUntil);
      return term;
    });
    const term = this.#terms[0] as LeaseTerm;
    const renewAt = share.renewUntil > term.validUntil ? term.renewAt(keeper.renewals.leaseMs) : Infinity;
    keeper.scheduler.schedule(this, Math.min(share.since + CHECKS.afterMs, renewAt, term.validUntil, share.runsOutAt));
  }

  get holderId(): string {
    return this.grant.holderId;
  }

  /** Whether it is live, and surely valid. */
  get isFresh(): boolean {
    return this.isLive && this.keeper.clock.now() < this.dueAt;
  }

  onDue(): void {
    this.split();
  }

  split(): void {
    if (!this.isLive) return;
    const { keeper, grant, share } = this;
    this.#stop();
    const leases = this.members.map((member, index) => {
      const own = { ...grant, holderId: memberId(grant.holderId, index) };
      return keeper.start(member, own, share.since, undefined, this.#terms[index]);
    });
    keeper.onGroupEnded(this);
    this.holder.onSplit(leases);
  }

  /** `undefined` if each member must be released by itself, for a task of this client that waits, or for a listener. */
  release(): Promise<void> | undefined {
    const { keeper, members } = this;
    if (!this.isFresh || topics.released.hasSubscribers || members.some((member) => keeper.waitersOf(member))) return;
    this.#stop();
    for (const term of this.#terms) term.hide();
    this.#released = new Deferred();
    keeper.store.release(this.lock, this.holderId, (this.#terms[0] as LeaseTerm).endsAtLatest, this);
    return this.#released.promise;
  }

  /** Takes the answer to its release. */
  resolve(answer: Released | Gone): void {
    const { keeper, members } = this;
    keeper.onGroupEnded(this);
    // The end of the lease since the release was sent explains a holder that is gone.
    if (answer.status === 'released' || keeper.clock.now() >= (this.#terms[0] as LeaseTerm).validUntil)
      return this.#released.resolve();
    for (const { name, kind } of members.filter((_, index) => answer.members?.includes(index) ?? true)) {
      const error = new LockLostError(name, REMOVED);
      topics.lost.publish({ name, kind, heldMs: keeper.clock.now() - this.share.since, error });
      this.holder.onLost(error);
      this.#released.reject(error);
    }
  }

  /** Takes the failure of its release. */
  reject(error: unknown): void {
    this.keeper.onGroupEnded(this);
    this.#released.reject(error);
  }

  #stop(): void {
    this.isLive = false;
    this.keeper.scheduler.cancel(this);
    this.keeper.onGroupStopped(this);
  }
}
