import { checks, type Hold, type LockInfo, type LockManager, type LockRef, type TaskLock } from '@relatch/core';
import type { MultiLock } from '../api';
import { BaseLock, PLAIN_CALLS } from './base-lock';

const { name: checkName } = checks;

const MAX_NAMES = 10_000;

export class AllOrNoneLock extends BaseLock<Hold> implements MultiLock {
  readonly #manager: LockManager;
  readonly #members: LockRef[];
  readonly #lock: TaskLock;

  constructor(manager: LockManager, names: Iterable<string>) {
    const members = checkNames(names).map((name) => manager.lockRef(name, 'lock'));
    const lock = manager.multiTaskLock(members);
    super(lock, PLAIN_CALLS);
    this.#manager = manager;
    this.#members = members;
    this.#lock = lock;
  }

  unlock(): Promise<void> {
    return this.#lock.unlock();
  }

  async remainTimeToLive(): Promise<number> {
    return Math.min(...(await Promise.all(this.#members.map((member) => this.#manager.measure(member)))));
  }

  async forceUnlock(): Promise<boolean> {
    return (await Promise.all(this.#members.map((member) => this.#manager.force(member)))).includes(true);
  }

  async inspect(): Promise<LockInfo[]> {
    const infos = await Promise.all(this.#members.map((member) => this.#manager.inspect(member)));
    return infos.filter((info) => info !== null);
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
