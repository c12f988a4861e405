import type { Engine } from '../engine';
import { KeyConflictError, LockLostError } from '../errors';
import type { Kind } from '../kinds/kind';
import type { Request } from '../redis/request';
import { isGone, type Operation } from '../redis/script';
import { type Place, Queue } from '../support/queue';
import type { Charge } from '../support/scheduler';
import { atMost, now, WITHDRAW_MS } from '../support/time';
import { topics } from '../telemetry';
import type { Grant } from './grant';
import { leaseFor, validUntil } from './lease';

const GONE = ['gone'];
export const REMOVED = 'it was deleted in Redis or taken over';

/**
 * One field in Redis, from its grant to its release or loss. An outermost hold and all its re-entries are its
 * members, and share its fate. Once lost it stays lost, whatever replies come later.
 */
export class Tenure implements Charge {
  dueAt = 0;
  heapIndex = -1;
  readonly since = now();
  /** Holds, and re-entries that wait for their turn. */
  readonly members = new Queue<Grant>();
  /** Its place among the client's tenures of the same key. */
  place: Place<Tenure> | undefined;
  /** The members that are inside. Redis has a copy. */
  count = 0;
  /** Whether any member was renewed or ran a callback, and so expects the lock to last. */
  isReliedOn = false;
  /** The write lock under which this read lock was taken. */
  writer: Tenure | undefined;
  cap = Infinity;
  token: number | undefined;
  loss: LockLostError | undefined;
  #expiresAt: number;
  #validUntil: number;
  /** The latest `renewUntil` among the members, unless it has to be worked out again. */
  #latestRenewUntil: number | undefined = 0;
  #isRenewing = false;
  #isReleased = false;
  #renewalFailure: unknown;

  constructor(
    readonly engine: Engine,
    readonly kind: Kind,
    readonly field: string,
    sentAt: number,
    leaseMs: number,
  ) {
    this.#expiresAt = sentAt + leaseMs;
    this.#validUntil = validUntil(sentAt, leaseMs);
  }

  get isLive(): boolean {
    return !this.loss && !this.#isReleased;
  }

  /** The loss, if there is one by now. The clock decides, not a timer. */
  check(): LockLostError | undefined {
    if (this.isLive && now() >= this.cap) {
      this.lose('its lease ran out');
      void this.engine.erase(this.kind, this.field, this.#expiresAt - now());
    } else if (this.isLive && now() >= this.#validUntil) {
      const wasRenewed = this.#renewUntil() > this.#validUntil;
      this.lose(wasRenewed ? 'it could not be renewed in time' : 'its lease ran out', this.#renewalFailure);
    }
    return this.loss;
  }

  /** Whether the lock will last for `ms` from now without a new member's help. */
  covers(ms: number): boolean {
    return this.#expiresAt >= now() + ms;
  }

  /** Puts the next renewal, or else the deadline, on the watchdog's list. */
  plan(notBefore = 0): void {
    if (!this.isLive) return;
    const { watchdogTimeoutMs } = this.engine.settings;
    let dueAt = this.#validUntil;
    if (this.#needsRenewal) {
      // Rounded down to a grid, so that locks taken at about the same time are renewed in the same calls.
      const renewAt = this.#expiresAt - (2 * watchdogTimeoutMs) / 3;
      dueAt = Math.min(dueAt, Math.max(notBefore, renewAt - (renewAt % (watchdogTimeoutMs / 30))));
    }
    this.engine.watchdog.schedule(this, Math.min(dueAt, this.cap));
  }

  /** Called when a member's `renewUntil` changes. */
  noteRenewal(before: number, after: number): void {
    this.isReliedOn ||= after > 0;
    if (this.#latestRenewUntil === undefined) return;
    if (after >= this.#latestRenewUntil) this.#latestRenewUntil = after;
    else if (before === this.#latestRenewUntil) this.#latestRenewUntil = undefined;
  }

  /** Starts renewing if `member` is the first to need it. */
  planFor(member: Grant): void {
    if (member.renewUntil > this.#validUntil && this.dueAt === this.#validUntil) this.plan();
  }

  attend(): void {
    if (this.check()) return;
    if (this.#needsRenewal) void this.#renew();
    this.plan();
  }

  /**
   * Says whether the field is still in Redis. A `count` above 0 is stored, and a `leaseMs` above 0 lengthens the
   * lease, but never shortens it.
   */
  async keep(count: number, leaseMs: number): Promise<boolean> {
    const request = this.#send(this.kind.keep(this.field, count, leaseMs), leaseMs > 0);
    if (isGone(await request.reply.catch(goneIfConflict))) {
      if (!this.check()) this.lose(REMOVED);
      return false;
    }
    if (leaseMs > 0) this.#extend(request.sentAt, leaseMs);
    return true;
  }

  /** Gets a token for a lock that was taken without one. */
  async fence(operation: Operation): Promise<void> {
    const request = this.#send(operation, true);
    const result = await request.reply;
    if (isGone(result)) this.lose(REMOVED);
    else this.token ??= tokenOf(result);
  }

  /** Takes a member out; the last one out releases the lock. Rejects if the lock was lost. */
  async leave(member: Place<Grant>, wasInside: boolean): Promise<void> {
    this.members.remove(member);
    if (wasInside) this.count--;
    if (this.members.first) {
      this.cap = this.members.peek().reduce((latest, each) => Math.max(latest, each.runsOutAt || Infinity), 0);
      this.plan();
      // This member's work ended under the lock, even if the lease ends while the count is on its way.
      if (this.isLive && (!wasInside || (await this.keep(Math.max(1, this.count), 0)))) return;
    } else if (this.loss) {
      await atMost(WITHDRAW_MS, this.engine.erase(this.kind, this.field, this.#expiresAt - now()));
    } else {
      const request = this.#release();
      let result: unknown;
      try {
        result = await request.reply;
      } catch (error) {
        result = this.#onReleaseFailure(error);
      } finally {
        this.engine.tenures.noteEnded();
      }
      // A first copy of the release, or the end of the lease since it was sent, explains a missing field.
      if (isGone(result) && !request.wasResent && now() < this.#validUntil) this.#setLoss(REMOVED);
      else if (topics.released.isHeard) topics.released.publish(this.#event());
    }
    if (!this.loss) return;
    member.item.onLost(this.loss);
    throw this.loss;
  }

  lose(reason: string, cause?: unknown): void {
    if (!this.isLive) return;
    this.engine.tenures.delete(this);
    this.engine.tenures.noteEnded();
    const loss = this.#setLoss(reason, cause);
    for (const member of this.members.peek()) member.onLost(loss);
    this.engine.lines.wake(this.kind);
  }

  get #needsRenewal(): boolean {
    return !this.#isRenewing && this.#renewUntil() > this.#validUntil;
  }

  #renewUntil(): number {
    this.#latestRenewUntil ??= this.members.peek().reduce((latest, each) => Math.max(latest, each.renewUntil), 0);
    return this.#latestRenewUntil;
  }

  async #renew(): Promise<void> {
    const { watchdogTimeoutMs } = this.engine.settings;
    let retryAt = 0;
    this.#isRenewing = true;
    try {
      await this.keep(0, leaseFor(this.#renewUntil() - now(), watchdogTimeoutMs));
      this.#renewalFailure = undefined;
    } catch (error) {
      this.#renewalFailure = error;
      retryAt = now() + watchdogTimeoutMs / 30;
      if (this.isLive) topics.renewalFailed.publish({ name: this.kind.name, kind: this.kind.label, error });
    }
    this.#isRenewing = false;
    this.plan(retryAt);
  }

  #extend(sentAt: number, leaseMs: number): void {
    if (this.check()) return void this.engine.erase(this.kind, this.field, leaseMs);
    this.#expiresAt = Math.max(this.#expiresAt, sentAt + leaseMs);
    this.#validUntil = Math.max(this.#validUntil, validUntil(sentAt, leaseMs));
    this.plan();
  }

  #release(): Request {
    this.#isReleased = true;
    const request = this.engine.lines.passOn(this.kind, (quietly) =>
      this.#send(this.kind.release(this.field, quietly), false),
    );
    this.engine.tenures.delete(this);
    return request;
  }

  #onReleaseFailure(error: unknown): unknown {
    if (error instanceof KeyConflictError) return GONE;
    void this.engine.erase(this.kind, this.field, this.#expiresAt - now());
    if (topics.released.isHeard) topics.released.publish(this.#event());
    throw error;
  }

  #setLoss(reason: string, cause?: unknown): LockLostError {
    const error = (this.loss = new LockLostError(this.kind.name, reason, cause));
    topics.lost.publish({ ...this.#event(), error });
    return error;
  }

  #send(operation: Operation, isDurable: boolean): Request {
    return this.engine.redis.send(this.kind.name, operation, isDurable);
  }

  #event() {
    return { name: this.kind.name, kind: this.kind.label, heldMs: now() - this.since };
  }
}

/** Somebody has put other data under the key, so the field is no more. */
function goneIfConflict(error: unknown): unknown {
  if (error instanceof KeyConflictError) return GONE;
  throw error;
}

/** Reads `{ 'granted', token }`. */
export function tokenOf(result: unknown): number | undefined {
  return Array.isArray(result) ? Number(result[1]) : undefined;
}
