import { MAX_TIMER_MS } from '../base/clock';
import { LockLostError, LockReentryError } from '../base/errors';
import type { AcquireOptions } from '../base/options';
import type { Lease } from '../leases/lease';
import { Share } from '../leases/share';
import { leaseFor } from '../leases/timing';
import { isAwaited } from '../ownership/awaited';
import type { Attempt } from '../ownership/claim';
import { detach } from '../ownership/context';
import type { Position } from '../ownership/frame';
import { hasPromiseHooks } from '../ownership/hooks';
import { findEntry } from '../ownership/lookup';
import type { LockRef } from '../store/lock-store';
import { BaseHold } from './base-hold';
import { encodeTicket } from './transfer-ticket';
import { type Turn, Turns } from './turns';

let holdsMade = 0;

/** Where a hold stands among those of its task. */
export interface Nesting {
  /** An enclosing hold with the same lease, if it is a re-entry. */
  readonly sameSide?: SingleHold;
  /** The write hold under which this read lock was taken. */
  readonly writer?: SingleHold;
  /** Its place among its parent's children. */
  readonly turn?: Turn;
}

/** A hold on one lock: the outermost one of its lease, or a re-entry. */
export class SingleHold extends BaseHold {
  /** Of two holds of one task, the inner has the greater. */
  readonly serial = ++holdsMade;
  readonly #share: Share;
  readonly #outermost: SingleHold;
  readonly #outerLimit: number | undefined;
  readonly #writer: Lease | undefined;
  readonly #turn: Turn | undefined;
  #children: Turns | undefined;
  /** Kept on the outermost hold: whether a loss would be news to the task. */
  #expectsToLast = false;

  constructor(
    readonly lock: LockRef,
    readonly namespace: object,
    readonly lease: Lease,
    options: AcquireOptions,
    since: number,
    nesting?: Nesting,
  ) {
    super();
    this.#outermost = nesting?.sameSide ? nesting.sameSide.#outermost : this;
    this.#outerLimit = nesting?.sameSide?.limit;
    this.#writer = nesting?.writer?.lease;
    this.#turn = nesting?.turn;
    // To let a bare fixed lease run out is a way to use a lock, and not a fault.
    this.#outermost.#expectsToLast ||= options.leaseMs === undefined;
    this.#share = lease.join(new Share(options, since, this));
  }

  get isValid(): boolean {
    if (this.isReleased) return false;
    const { lease } = this;
    if (lease.isOverdue) detach(() => lease.check());
    return lease.isLive;
  }

  /** For a hold whose release has just begun. */
  get isTransferred(): boolean {
    return !this.lease.isLive && !this.loss;
  }

  get isDismissed(): boolean {
    return this.loss !== undefined && !this.#outermost.#expectsToLast;
  }

  get token(): number | undefined {
    return this.lease.token;
  }

  get id(): string | undefined {
    return this.lock.traits.hasId ? (this.lock.parameters.id ?? this.lease.holderId) : undefined;
  }

  get since(): number {
    return this.#share.since;
  }

  /** Its re-entries may not keep the lock past this time. */
  get limit(): number {
    return this.#share.limit;
  }

  /** Whether its children take turns. Only those of a reader outside any write hold do not. */
  get isExclusive(): boolean {
    return this.lock.traits.reentry !== 'shared' || this.#outermost.#writer?.isLive === true;
  }

  /** Whether it is a bare fixed lease, which its task may never mean to release. */
  get isLeftToRunOut(): boolean {
    return !this.#outermost.#expectsToLast;
  }

  get turn(): Turn | undefined {
    return this.#turn;
  }

  async count(): Promise<number> {
    if (this.isValid) await this.lease.verify();
    return this.isValid ? this.lease.shares.size : 0;
  }

  attempts(): Attempt[] {
    if (!this.loss) this.#outermost.#expectsToLast = true;
    return [this.lend({ name: this.lock.name, namespace: this.namespace })];
  }

  /** Counts its lease and its age from now. */
  restart(options: AcquireOptions): Promise<void> {
    return this.lease.restart(this.#share, options, this.#outerLimit);
  }

  keepFor(ms: number): void {
    this.lease.keepUntil(this.since + ms);
  }

  /** Whether it is a bare fixed lease whose task has finished, or is waiting for the call that was made at `caller`. */
  isOutOfUse(caller: Position): boolean {
    const { claim } = this;
    if (!claim || !this.isLeftToRunOut || !hasPromiseHooks()) return false;
    const entry = findEntry(caller, claim.attempt, (each) => each.claim.attempt === claim.attempt);
    return claim.isAbandoned || (entry !== undefined && isAwaited(caller, entry));
  }

  async extend(ms: number): Promise<void> {
    this.#assertValid();
    try {
      // Or it would last only as long as this re-entry.
      const hold = this.#outermost.isReleased ? this : this.#outermost;
      await this.lease.extend(hold.#share, leaseFor(ms, MAX_TIMER_MS));
    } catch (error) {
      if (this.isValid || !this.loss) throw error;
    }
    if (!this.isValid && this.loss) throw this.loss;
  }

  async transfer(leaseMs: number): Promise<string> {
    const { lock, lease } = this;
    this.#assertValid();
    if (lease.shares.size > 1 || this.#children?.isInUse || this.#outermost.#writer?.isLive) {
      const problem = 'it cannot be transferred while its task has other holds on it.';
      throw new LockReentryError(lock.name, `${problem} Release the inner ones, and transfer the outermost.`);
    }
    const [holderId] = await Promise.all([lease.transfer(this.#share, leaseMs), this.release()]);
    return encodeTicket(lock, { holderId, leaseMs });
  }

  /** Joins the queue of its children. */
  newTurn(): Turn {
    return (this.#children ??= new Turns(this.#turn)).join();
  }

  /** Returns the loss, which is now no longer news, so that the task's next attempt asks Redis afresh. */
  dismiss(): LockLostError | undefined {
    this.#outermost.#expectsToLast = false;
    return this.loss;
  }

  #assertValid(): void {
    if (!this.isValid) throw this.loss ?? new LockLostError(this.lock.name, 'this hold was released or transferred');
  }

  protected leave(): Promise<void> {
    const left = this.lease.leave(this.#share);
    const turn = this.#turn;
    // A child that is still inside goes on with the turn.
    if (turn && this.#children) this.#children.whenDone(() => turn.end());
    else turn?.end();
    return left;
  }
}

/** The holds that share `lease`. */
export function holdsOf(lease: Lease): SingleHold[] {
  return lease.shares.all().map(({ listener }) => listener as SingleHold);
}
