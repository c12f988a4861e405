import type { Engine } from '../engine';
import { LockLostError, RedisUnavailableError } from '../errors';
import type { Kind } from '../kinds/kind';
import { Attempt } from '../ownership/claim';
import type { Position } from '../ownership/frame';
import type { Terms } from '../settings';
import { atMost, backoff, now, WITHDRAW_MS } from '../support/time';
import { BaseHold } from './base-hold';
import type { Grant } from './grant';

const MOST_SPENT_ROUNDS = 3;

/** A hold on several locks. Losing one loses it. */
export class MultiHold extends BaseHold {
  readonly #members: readonly Grant[];
  readonly #claim: Attempt;

  constructor(name: string, realm: object, members: readonly Grant[]) {
    super();
    this.#members = members;
    this.#claim = new Attempt(name, realm, this);
    for (const member of members) {
      const onAbort = () => this.onLost(member.signal.reason as LockLostError);
      member.signal.addEventListener('abort', onAbort);
      if (member.signal.aborted) onAbort();
      member.onLeft = () => {
        if (!this.isReleased)
          this.onLost(new LockLostError(member.kind.name, 'it was unlocked apart from its multi-lock'));
      };
    }
  }

  get members(): readonly Grant[] {
    return this.#members;
  }

  get isValid(): boolean {
    return !this.isReleased && this.#members.every((member) => member.isValid);
  }

  get isDismissed(): boolean {
    return this.isLost && this.#members.every((member) => member.isDismissed);
  }

  async count(): Promise<number> {
    const counts = await Promise.all(this.#members.map((member) => member.count()));
    return counts.reduce((least, count) => Math.min(least, count));
  }

  attempts(): Attempt[] {
    return [this.#claim, ...this.#members.flatMap((member) => member.attempts())];
  }

  protected async leave(): Promise<void> {
    const outcomes = await Promise.allSettled(this.#members.map((member) => member.release()));
    this.signal.throwIfAborted();
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  }
}

/**
 * Takes all of `kinds`, which are sorted, or none. While it holds some, it waits only for later ones, so
 * multi-locks cannot deadlock each other. It also waits only for a while, then lets go of all and starts again with
 * the one that was busy, so it cannot deadlock with a task that nests plain locks either.
 */
export async function acquireAll(engine: Engine, kinds: Kind[], terms: Terms, context: Position) {
  const deadline = now() + terms.waitMs;
  let first = 0;
  let spentRounds = 0;
  for (let round = 0; ; round++) {
    const patienceEndsAt = () => now() + backoff(round, 500, (terms.leaseMs ?? Infinity) / 2);
    const grants: Grant[] = [];
    let busy: number | undefined;
    let waitUntil = deadline;
    try {
      for (const index of [first, ...[...kinds.keys()].filter((each) => each !== first)]) {
        const waitMs = index < first ? 0 : Math.max(0, waitUntil - now());
        const grant = await engine.acquire(kinds[index] as Kind, { ...terms, waitMs }, context);
        if (!grant) {
          busy = index;
          break;
        }
        grants[index] = grant;
        if (index === first) waitUntil = Math.min(deadline, patienceEndsAt());
      }
      if (busy === undefined && grants.every((grant) => grant.isValid)) return grants.splice(0);
    } finally {
      if (grants.length > 0) await atMost(WITHDRAW_MS, Promise.allSettled(grants.map((grant) => grant.release())));
    }
    if (busy !== undefined && now() >= deadline) return null;
    if (busy === undefined && ++spentRounds === MOST_SPENT_ROUNDS) {
      const problem = 'it was lost before the other locks could be taken. Use a longer lease.';
      throw new RedisUnavailableError(kinds[first]?.name ?? '', problem);
    }
    first = busy ?? first;
  }
}
