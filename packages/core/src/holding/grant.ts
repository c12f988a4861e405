import type { LockLostError } from '../errors';
import type { Kind } from '../kinds/kind';
import { Claim } from '../ownership/claims';
import type { Terms } from '../settings';
import { Queue } from '../support/queue';
import { now } from '../support/time';
import { enforceLimits } from '../waiting/limits';
import { BaseHold } from './base-hold';
import { firstLease, renewUntil } from './lease';
import type { Tenure } from './tenure';

/** A hold on one lock: the outermost one of its tenure, or a re-entry. */
export class Grant extends BaseHold {
  /** The watchdog keeps the lock until then on this hold's behalf. */
  renewUntil = 0;
  readonly #tenure: Tenure;
  #isInside = false;
  #hasRun = false;
  /** This hold's re-entries. The first has the turn; each of the others is called when it gets there. */
  #turns: Queue<() => void> | undefined;
  /** Gives up this hold's place among its parent's re-entries. */
  #endTurn: (() => void) | undefined;
  #failReentry: ((error: unknown) => void) | undefined;

  constructor(
    tenure: Tenure,
    readonly kind: Kind,
  ) {
    super();
    this.#tenure = tenure;
    tenure.members.add(this);
  }

  get isValid(): boolean {
    return !this.hasLeft && !this.#tenure.check();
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

  /** Taking a fixed lease and letting it run out is a way to use a lock, not a fault that nested code must hear of. */
  get hasLapsed(): boolean {
    return !this.isValid && [...this.#tenure.members].every((each) => each.renewUntil === 0 && !each.#hasRun);
  }

  async count(): Promise<number> {
    if (this.isValid) await this.#tenure.keep(0, 0);
    return this.isValid ? this.#tenure.count : 0;
  }

  claims(): Claim[] {
    this.#hasRun = true;
    return [new Claim(this.kind.name, this.#tenure.engine.realm(this.kind.family)).settle(this)];
  }

  enter(terms: Terms, since: number): this {
    this.#isInside = true;
    this.#tenure.count++;
    this.renewUntil = renewUntil(terms, since);
    return this;
  }

  /** Resolves with a hold inside this one, or with `null` if a sibling still has the turn at `waitMs`. */
  reenter(kind: Kind, terms: Terms): Promise<Grant | null> {
    const loss = this.#tenure.check();
    if (loss) return Promise.reject(loss);
    if (terms.waitMs === 0 && this.#turns?.first) return Promise.resolve(null);

    const inner = new Grant(this.#tenure, kind);
    return new Promise((resolve, reject) => {
      const end = () => {
        liftLimits?.();
        inner.#failReentry = undefined;
      };
      const giveUp = () => {
        end();
        inner.release().catch(() => {});
      };
      const fail = (error: unknown) => {
        reject(error);
        giveUp();
      };
      const onDeadline = () => {
        if (inner.#isInside) return;
        resolve(null);
        giveUp();
      };
      const succeed = () => {
        if (!inner.isValid) return;
        end();
        resolve(inner);
      };
      const start = () => void inner.#enterInRedis(terms).then(succeed, fail);
      const liftLimits = enforceLimits(terms, { onDeadline, onAbort: fail });
      inner.#failReentry = fail;
      if (kind.reentry === 'shared') start();
      else this.#queue(inner, start);
    });
  }

  override onLost(loss: LockLostError): void {
    super.onLost(loss);
    this.#failReentry?.(loss);
  }

  protected leave(): Promise<void> {
    const left = this.#tenure.leave(this, this.#isInside);
    // The turn lasts until this hold's own re-entries have left too.
    const endTurn = this.#endTurn;
    if (endTurn && this.#turns?.first) this.#turns.push(endTurn);
    else endTurn?.();
    return left;
  }

  #queue(inner: Grant, start: () => void): void {
    const turns = (this.#turns ??= new Queue());
    const place = turns.push(start);
    inner.#endTurn = () => {
      const hadTurn = turns.first === start;
      turns.remove(place);
      if (hadTurn) turns.first?.();
    };
    if (turns.first === start) start();
  }

  async #enterInRedis(terms: Terms): Promise<void> {
    const tenure = this.#tenure;
    if (tenure.loss) return;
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
