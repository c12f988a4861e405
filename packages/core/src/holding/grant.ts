import type { LockLostError } from '../errors';
import type { Kind } from '../kinds/kind';
import { Attempt } from '../ownership/claim';
import type { Terms } from '../settings';
import type { Place } from '../support/queue';
import { now } from '../support/time';
import { within } from '../waiting/limits';
import { BaseHold } from './base-hold';
import { firstLease, renewUntil } from './lease';
import type { Tenure } from './tenure';
import { type Turn, Turns } from './turns';

let grantsMade = 0;

/** A hold on one lock: the outermost one of its tenure, or a re-entry. */
export class Grant extends BaseHold {
  /** Of two holds of one task, the inner has the greater. */
  readonly serial = ++grantsMade;
  #renewUntil = 0;
  readonly #tenure: Tenure;
  readonly #membership: Place<Grant>;
  #isInside = false;
  /** This hold's place among its parent's children, and the places of its own. */
  #turn: Turn | undefined;
  #children: Turns | undefined;
  #interrupt: ((loss: LockLostError) => void) | undefined;

  constructor(
    tenure: Tenure,
    readonly kind: Kind,
  ) {
    super();
    this.#tenure = tenure;
    this.#membership = tenure.members.push(this);
  }

  get isValid(): boolean {
    return !this.isReleased && !this.#tenure.check();
  }

  /** The watchdog keeps the lock until then on this hold's behalf. */
  get renewUntil(): number {
    return this.#renewUntil;
  }

  set renewUntil(time: number) {
    this.#tenure.noteRenewal(this.#renewUntil, time);
    this.#renewUntil = time;
  }

  get token(): number | undefined {
    return this.#tenure.token;
  }

  get id(): string | undefined {
    return this.kind.idOf?.(this.#tenure.field);
  }

  get field(): string {
    return this.#tenure.field;
  }

  get isDismissed(): boolean {
    return this.isLost && !this.#tenure.isReliedOn;
  }

  /** Whether it keeps its siblings out, and so must its children. Only a reader outside any write hold does not. */
  get isExclusive(): boolean {
    return this.kind.reentry !== 'shared' || this.#tenure.writer?.isLive === true;
  }

  async count(): Promise<number> {
    if (this.isValid) await this.#tenure.keep(0, 0);
    return this.isValid ? this.#tenure.count : 0;
  }

  attempts(): Attempt[] {
    this.#tenure.isReliedOn = true;
    return [new Attempt(this.kind.name, this.#tenure.engine.realm(this.kind.family), this)];
  }

  reportLoss(): unknown {
    this.#tenure.isReliedOn = false;
    return this.#tenure.loss;
  }

  bind(terms: Terms): Terms {
    if (this.#limit === Infinity) return terms;
    return { ...terms, maxHoldMs: Math.min(terms.maxHoldMs ?? Infinity, Math.max(1, this.#limit - now())) };
  }

  #limit = Infinity;
  runsOutAt = 0;

  enter(terms: Terms, since: number): this {
    this.#limit = since + (terms.maxHoldMs ?? Infinity);
    this.runsOutAt = Math.min(this.#limit, since + (terms.leaseMs ?? Infinity));
    this.#tenure.cap = Math.max(this.#tenure.cap, this.runsOutAt);
    this.#isInside = true;
    this.#tenure.count++;
    this.renewUntil = renewUntil(terms, since);
    return this;
  }

  /** Resolves with a new hold in the same tenure, or with `null` if another child of `parent` stays in the way. */
  async reenter(kind: Kind, terms: Terms, parent: Grant): Promise<Grant | null> {
    this.#assertNotLost();
    // It is a member from now on, so the lock stays in Redis while it waits.
    const inner = new Grant(this.#tenure, kind);
    let isHandedOut = false;
    try {
      inner.#turn = parent.isExclusive ? parent.#newTurn() : undefined;
      if (inner.#turn?.comes && !(await inner.#within(terms, inner.#turn.comes))) return null;
      this.#assertNotLost();
      await inner.#within({ ...terms, waitMs: Infinity }, inner.#enterInRedis(terms));
      this.#assertNotLost();
      isHandedOut = true;
      return inner;
    } finally {
      if (!isHandedOut) inner.release().catch(() => {});
    }
  }

  /** Makes a hold that has a tenure of its own one of this hold's children: a writer's read lock. */
  async adopt(terms: Terms, acquire: () => Promise<Grant | null>): Promise<Grant | null> {
    const turn = this.#newTurn();
    let child: Grant | null = null;
    try {
      if (!turn.comes || (await within(terms, turn.comes))) child = await acquire();
      return child;
    } finally {
      if (child) [child.#turn, child.#tenure.writer] = [turn, this.#tenure];
      else turn.end();
    }
  }

  override onLost(loss: LockLostError): void {
    super.onLost(loss);
    this.#interrupt?.(loss);
  }

  protected leave(): Promise<void> {
    this.renewUntil = 0;
    const left = this.#tenure.leave(this.#membership, this.#isInside);
    const turn = this.#turn;
    if (turn && this.#children) this.#children.whenDone(() => turn.end());
    else turn?.end();
    return left;
  }

  #newTurn(): Turn {
    return (this.#children ??= new Turns()).join();
  }

  #assertNotLost(): void {
    const loss = this.#tenure.check();
    if (loss) throw loss;
  }

  #within<T>(terms: Terms, work: Promise<T>): Promise<T | null> {
    const loss = new Promise<never>((_, reject) => (this.#interrupt = reject));
    return within(terms, Promise.race([work, loss]));
  }

  async #enterInRedis(terms: Terms): Promise<void> {
    const tenure = this.#tenure;
    const { watchdogTimeoutMs } = tenure.engine.settings;
    const leaseMs = firstLease(terms, watchdogTimeoutMs);
    this.enter(terms, now());
    // A hold that will be renewed needs no more than the watchdog leaves between two renewals.
    const isCovered = tenure.covers(terms.leaseMs === undefined ? Math.min(leaseMs, watchdogTimeoutMs / 2) : leaseMs);
    const fence = tenure.token === undefined ? this.kind.fence?.(tenure.field) : undefined;
    const kept = tenure.keep(tenure.count, isCovered ? 0 : leaseMs);
    tenure.planFor(this);
    await (fence ? Promise.all([kept, tenure.fence(fence)]) : kept);
  }
}
