import { atMost, type Clock, MAX_TIMER_MS } from '../base/clock';
import { LockLostError } from '../base/errors';
import { topics } from '../base/events';
import type { AcquireOptions } from '../base/options';
import { Deferred } from '../base/receiver';
import type { Job, Scheduler } from '../base/scheduler';
import { type Gone, type Granted, type LockRef, type LockStore, type Released, required } from '../store/lock-store';
import { type LocalWaiters, type Releasable, type Releaser, SLICE_MS } from './releaser';
import { type Renewable, Renewal, type Renewals } from './renewal';
import { type Share, Shares } from './share';
import { LeaseTerm } from './term';
import type { ThreadLink } from './thread-link';
import { AFTER_EXIT_MS, boundBy, CHECKS, firstLease, leaseFor, validUntil } from './timing';

/** How long the release of a lost lock waits for Redis, which then goes on without it. */
const TIDY_UP_MS = 50;
export const REMOVED = 'it was deleted in Redis or taken over, as after a forced unlock, an eviction or a restart';
const RAN_OUT = 'its lease ran out';
const RELEASED: Released = { status: 'released' };

/** The watchdog, as its leases see it. */
export interface LeaseKeeper {
  readonly store: LockStore;
  readonly clock: Clock;
  readonly scheduler: Scheduler;
  readonly renewals: Renewals;
  readonly releaser: Releaser;
  readonly thread: ThreadLink | undefined;
  waitersOf(lock: LockRef): LocalWaiters | undefined;
  onLost(lease: Lease): void;
  /** Called when the lease's release has been answered. */
  onReleased(lease: Lease): void;
  /** The same for a lease that was lost before its release. */
  onErased(lease: Lease): void;
}

/**
 * One holder's time in a lock, from its grant to its release or loss. It is valid until a deadline on the local clock,
 * which renewals move. Once lost it stays lost, whatever replies come later.
 */
export class Lease implements Job, Renewable, Releasable {
  dueAt = 0;
  heapIndex = -1;
  readonly holderId: string;
  readonly sliceEndsAt: number;
  readonly shares = new Shares();
  token: number | undefined;
  /** The lock stays in Redis until then, for `minHoldMs`. */
  keptUntil = 0;
  /** Set if its holder id describes its task, as with a label, so that it cannot be passed to another task. */
  isPersonal = false;
  /** True until it is lost, or its release begins. */
  isLive = true;
  #loss: LockLostError | undefined;
  /** When the holds that are left run out, after a re-entry that lengthened the lease has gone. */
  #neededUntil = Infinity;
  #renewal: Renewal | undefined;
  /** From when its release is sent: the share that left last, and what that is waiting for. */
  #last!: Share;
  #released!: Deferred<void>;

  constructor(
    private readonly keeper: LeaseKeeper,
    readonly lock: LockRef,
    { holderId, sentAt, leaseMs, token }: Granted,
    readonly since: number,
    /** Given if another task of this client has passed the lock on: the slice goes on from that task's grant. */
    sliceEndsAt = since + SLICE_MS,
    readonly term = new LeaseTerm(sentAt, leaseMs),
  ) {
    this.holderId = holderId;
    this.token = token;
    this.sliceEndsAt = lock.traits.sharesPlace || lock.traits.isPassable ? sliceEndsAt : 0;
  }

  get isPassable(): boolean {
    return this.lock.traits.isPassable === true && !this.isPersonal && !this.#renewal?.isInDoubt;
  }

  /** Whether its time is up, though nobody has been told yet. */
  get isOverdue(): boolean {
    if (!this.isLive) return false;
    const now = this.keeper.clock.now();
    // The renewal thread leaves a young lease alone, so there is no need to read its record.
    if (now < this.dueAt && now < this.since + CHECKS.afterMs && !this.#renewal?.isUnderWay) return false;
    return this.term.hasEnded(now) || now >= this.#neededUntil;
  }

  /** Whether the store has not said lately that the holder is there, and is not being asked. */
  get needsCheck(): boolean {
    return !this.#renewal?.isChecking && this.keeper.clock.now() >= this.term.renewedAt + CHECKS.afterMs;
  }

  /** The loss, if there is one by now. The clock decides, not a timer. */
  check(): LockLostError | undefined {
    if (!this.isOverdue) return this.#loss;
    const { keeper, term } = this;
    const { record } = term;
    if (record?.tryLapse() === false) return this.check();
    const isCutShort = this.#neededUntil < term.validUntil;
    const isGone = record?.isGone === true;
    // The thread never renews such a lease, and anybody who has its id may have extended it.
    const isFixedWithId = this.lock.traits.hasId && this.shares.renewUntil === 0;
    const mayBeRenewedByThread = record !== undefined && !isFixedWithId && keeper.thread?.isRenewing;
    // An extension that has had no answer may have landed, and would keep the lock for much longer than a crash does.
    const mayBeExtended = term.endsAtLatest > term.endsAtEarliest + keeper.renewals.leaseMs;
    const wasDue = !isCutShort && this.shares.renewUntil > term.validUntil;
    const isAtLimit = this.shares.all().some(({ limit }) => limit <= keeper.clock.now());
    const ranOut = isAtLimit ? `${RAN_OUT} at maxHoldMs` : RAN_OUT;
    if (isGone) this.lose(REMOVED);
    else this.lose(wasDue ? 'it could not be renewed in time' : ranOut, this.#renewal?.failure);
    if (isCutShort || isGone || mayBeRenewedByThread || mayBeExtended) void keeper.releaser.erase(this);
    else keeper.store.forget?.(this.lock, this.holderId, term.endsAtEarliest - keeper.clock.now());
    return this.#loss;
  }

  lose(reason: string, cause?: unknown): void {
    if (!this.isLive) return;
    this.#stop();
    const loss = this.#setLoss(reason, cause);
    for (const { listener } of this.shares.all()) listener.onLost(loss);
    this.keeper.onLost(this);
  }

  join(share: Share): Share {
    this.shares.add(share);
    this.#neededUntil = Math.max(this.#neededUntil, share.runsOutAt);
    this.schedule();
    return share;
  }

  /** Tells Redis of a share that has joined, and lengthens the lease to `leaseMs` unless `enoughMs` of it is left. */
  confirmReentry(lock: LockRef, leaseMs: number, enoughMs: number): Promise<unknown> {
    const isEnough = this.term.validUntil >= validUntil(this.keeper.clock.now(), enoughMs);
    const renewed = this.#requests.send(this.shares.size, isEnough ? 0 : leaseMs);
    const needsToken = lock.traits.hasTokens && this.token === undefined;
    return needsToken ? Promise.all([renewed, this.#fence(lock)]) : renewed;
  }

  /** Makes it last for at least `leaseMs` from now, as far as the limit of `share` allows. */
  async extend(share: Share, leaseMs: number): Promise<void> {
    const now = this.keeper.clock.now();
    share.extend(now, leaseMs);
    this.#neededUntil = Math.max(this.#neededUntil, share.runsOutAt);
    await this.#requests.send(0, leaseFor(share.limit - now, leaseMs));
  }

  /** Treats `share` as if it had been granted just now, but does not let it last beyond `limit`. */
  async restart(share: Share, options: AcquireOptions, limit = Infinity): Promise<void> {
    const now = this.keeper.clock.now();
    const bound = boundBy(options, limit - now);
    this.shares.restart(share, bound, now);
    this.#neededUntil = Math.max(this.#neededUntil, share.runsOutAt);
    await this.#requests.send(0, firstLease(bound, this.keeper.renewals.leaseMs));
  }

  keepUntil(time: number): void {
    this.keptUntil = Math.max(this.keptUntil, time);
    // Its lease in Redis may now be longer than any hold has asked to last.
    this.#neededUntil = this.shares.runsOutAt;
    this.schedule();
  }

  /**
   * For the exit of the process: stops relying on more than fixed leases and `minHoldMs` were promised. Returns the
   * lease that the store should leave, or `undefined` if it has no more than that.
   */
  cutShort(): number | undefined {
    const { shares, term } = this;
    const now = this.keeper.clock.now();
    const fixedMs = leaseFor(shares.fixedUntil - now, MAX_TIMER_MS);
    const leaseMs = Math.max(AFTER_EXIT_MS, fixedMs, Math.ceil(this.keptUntil - now));
    const isAllFixed = shares.renewUntil === 0 && this.#neededUntil >= term.validUntil;
    if (isAllFixed || term.hasEnded(now) || now + leaseMs >= term.endsAtLatest) return undefined;
    this.#neededUntil = Math.min(this.#neededUntil, validUntil(now, leaseMs));
    this.schedule();
    return leaseMs;
  }

  /** Asks Redis whether the holder is still there. */
  verify(): Promise<boolean> {
    const answer = this.#requests.send(0, 0);
    // A check keeps no process alive, so a timer does.
    void atMost(this.keeper.clock, MAX_TIMER_MS, answer);
    return answer;
  }

  /** Like `verify`, but in the background, and again until it is answered. */
  recheck(): void {
    this.#requests.requestCheck();
  }

  /** Takes a share out; the last one out releases the lock. Rejects if the lock was lost. */
  leave(share: Share): Promise<void> {
    this.shares.remove(share);
    if (this.isLive && this.shares.size === 0) return this.#release(share);
    const isTransferred = !this.isLive && !this.#loss;
    return isTransferred ? Promise.resolve() : this.#leaveWithoutRelease(share);
  }

  /** Ends the lease here, and resolves with the id under which the lock stays taken for `leaseMs`. */
  async transfer(last: Share, leaseMs: number): Promise<string> {
    const { clock, releaser } = this.keeper;
    // A resend may find that the first copy has landed, and that its lease is over.
    const surelyThereUntil = Math.min(this.term.validUntil, validUntil(clock.now(), leaseMs));
    this.#stop();
    try {
      const result = await releaser.transfer(this, leaseMs);
      if (result.status === 'granted') return result.holderId;
      const loss = this.#setLoss(clock.now() < surelyThereUntil ? REMOVED : RAN_OUT);
      last.listener.onLost(loss);
      throw loss;
    } finally {
      this.#publishRelease();
      this.keeper.onReleased(this);
    }
  }

  /** Takes the answer to its release. */
  resolve({ status }: Released | Gone): void {
    // The end of the lease since the release was sent explains a holder that is gone.
    if (status === 'gone' && this.keeper.clock.now() < this.term.validUntil)
      this.#last.listener.onLost(this.#setLoss(REMOVED));
    this.keeper.onReleased(this);
    if (this.#loss) this.#released.reject(this.#loss);
    else this.#released.resolve();
  }

  /** Takes the failure of its release. */
  reject(error: unknown): void {
    this.keeper.onReleased(this);
    this.#released.reject(error);
  }

  schedule(): void {
    if (!this.isLive) return;
    const { keeper, term } = this;
    term.show(keeper.thread, this.lock, this.holderId, this.shares.renewUntil);
    keeper.scheduler.schedule(this, Math.min(this.#renewAt, term.validUntil, this.#neededUntil));
  }

  onDue(): void {
    if (this.check()) return;
    if (this.keeper.clock.now() >= this.#renewAt) this.#requests.requestRenewal();
    this.schedule();
  }

  onRenewed(sentAt: number, leaseMs: number): void {
    const isLost = this.check() !== undefined;
    this.term.noteRenewal(sentAt, leaseMs);
    // A renewal that comes too late has lengthened the lease for nobody.
    if (isLost) void this.keeper.releaser.erase(this);
    else this.schedule();
  }

  onGone(): void {
    if (this.check() || !this.isLive) return;
    this.lose(REMOVED);
    this.keeper.store.forget?.(this.lock, this.holderId, 0);
  }

  get #requests(): Renewal {
    return (this.#renewal ??= new Renewal(this.keeper.renewals, this));
  }

  /** `Infinity` if no renewal is needed, or one is under way. */
  get #renewAt(): number {
    if (this.shares.renewUntil <= this.term.validUntil || this.#renewal?.isUnderWay) return Infinity;
    return Math.max(this.term.renewAt(this.keeper.renewals.leaseMs), this.#renewal?.retryAt ?? 0);
  }

  async #fence(lock: LockRef): Promise<void> {
    const fenced = await required(this.keeper.store.fence?.(lock, this.holderId), 'a fenced re-entry');
    if (fenced.status === 'gone') this.onGone();
    else this.token ??= fenced.token;
  }

  #release(last: Share): Promise<void> {
    this.#stop();
    this.#last = last;
    this.#released = new Deferred();
    const isSent = this.keeper.releaser.release(this);
    if (!isSent) this.resolve(RELEASED);
    const { promise } = this.#released;
    if (!topics.released.hasSubscribers) return promise;
    // Not when the answer comes, which is in the async context of whoever began its batch.
    if (isSent) return promise.finally(() => this.#publishRelease());
    // At once, or the next holder's event would come first.
    this.#publishRelease();
    return promise;
  }

  async #leaveWithoutRelease(share: Share): Promise<void> {
    if (this.shares.size > 0) {
      this.#neededUntil = this.shares.runsOutAt;
      this.schedule();
      // This share's work ended under the lock, even if the lease ends while the count is on its way.
      if (this.isLive && (await this.#requests.send(this.shares.size, 0))) return;
    } else {
      const erased = this.keeper.releaser.erase(this).then((answer) => answer && this.keeper.onErased(this));
      await atMost(this.keeper.clock, TIDY_UP_MS, erased);
    }
    if (!this.#loss) return;
    share.listener.onLost(this.#loss);
    throw this.#loss;
  }

  #publishRelease(): void {
    if (!this.#loss) topics.released.publish(this.#event());
  }

  #stop(): void {
    this.isLive = false;
    this.keeper.scheduler.cancel(this);
    this.term.hide();
  }

  #setLoss(reason: string, cause?: unknown): LockLostError {
    const error = (this.#loss = new LockLostError(this.lock.name, reason, cause));
    topics.lost.publish({ ...this.#event(), error });
    return error;
  }

  #event() {
    return { name: this.lock.name, kind: this.lock.kind, heldMs: this.keeper.clock.now() - this.since };
  }
}
