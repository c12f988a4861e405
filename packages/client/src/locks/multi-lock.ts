import { acquireAll, Attempt, Claim, type Position, type Engine, type LockInfo, MultiHold, Mutex } from '@relatch/core';
import { name as checkName, type Order } from '../options';
import { BaseLock } from './base-lock';
import { HashLock } from './single-lock';

const MAX_NAMES = 10_000;

export class AllOrNoneLock extends BaseLock<MultiHold> {
  readonly #identity: string;
  readonly #kinds: Mutex[];

  constructor(engine: Engine, given: Iterable<string>) {
    const names = checkNames(given);
    const identity = JSON.stringify(names);
    super(engine, names.join(', '), { name: identity, namespace: engine.realm('multi') });
    this.#identity = identity;
    this.#kinds = names.map((name) => new Mutex(engine.site(name)));
  }

  protected async take(order: Order, context: Position): Promise<MultiHold | null> {
    const members = await acquireAll(this.engine, this.#kinds, order, context);
    return members && new MultiHold(this.#identity, this.engine.realm('multi'), members);
  }

  protected override moreClaims() {
    const claims = this.#kinds.map(({ name, family }) => new Claim(new Attempt(name, this.engine.realm(family))));
    // A failure is the multi-lock's own, and says nothing of a member that the task holds already.
    const settle = (hold: MultiHold) =>
      claims.forEach((claim, at) => (claim.attempt.hold = hold.members[at]));
    return { claims, settle };
  }

  unlock(): Promise<void> {
    return this.leave();
  }

  async isLocked(): Promise<boolean> {
    return (await this.remainTimeToLive()) >= 0;
  }

  async remainTimeToLive(): Promise<number> {
    return Math.min(...(await this.#each((member) => member.remainTimeToLive())));
  }

  async forceUnlock(): Promise<boolean> {
    return (await this.#each((member) => member.forceUnlock())).includes(true);
  }

  async inspect(): Promise<LockInfo[]> {
    return (await this.#each((member) => member.inspect())).filter((info) => info !== null);
  }

  #each<T>(ask: (member: HashLock) => Promise<T>): Promise<T[]> {
    return Promise.all(this.#kinds.map((kind) => ask(new HashLock(this.engine, kind))));
  }
}

/** Distinct and sorted, so that every caller takes them in the same order. */
function checkNames(given: Iterable<string>): string[] {
  if (typeof given !== 'object' || typeof given?.[Symbol.iterator] !== 'function') {
    throw new TypeError("getMultiLock() takes an array of names, such as ['a', 'b'].");
  }
  const names = new Set(Array.from(given, (name) => checkName(name, 'A lock name')));
  if (names.size === 0 || names.size > MAX_NAMES) {
    throw new RangeError(`getMultiLock() takes 1 to 10,000 names, not ${names.size}.`);
  }
  return [...names].toSorted();
}
