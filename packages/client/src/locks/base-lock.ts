import { checks, type Hold, type LockCall, shapeKeeper, type TaskLock, type Tried } from '@relatch/core';
import { ACQUIRE_OPTIONS, lockCall } from '../options';

const { callback } = checks;
const keepShape = shapeKeeper();

/** The ways to take a lock, each with its own defaults and messages. */
export type LockCalls = Readonly<Record<'lock' | 'tryLock' | 'withLock' | 'tryWithLock', LockCall>>;

export function lockCalls(rules: typeof ACQUIRE_OPTIONS): LockCalls {
  return {
    lock: lockCall('lock()', rules, false),
    tryLock: lockCall('tryLock()', rules, true),
    withLock: lockCall('withLock()', rules, false),
    tryWithLock: lockCall('tryWithLock()', rules, true),
  };
}

export const PLAIN_CALLS = lockCalls(ACQUIRE_OPTIONS);

/** Runs `fn` under the lock. A wrong argument rejects, as in every other call. */
export function withLock<T>(name: string, lock: TaskLock, call: LockCall, fn: (hold: never) => T, options: unknown) {
  return typeof fn === 'function' ? lock.withLock(call, options, fn) : rejectCallback(fn, name);
}

async function rejectCallback(fn: unknown, name: string): Promise<never> {
  return callback(fn, name) as never;
}

/** The calls that every lock object has. None is `async`: the caller must get the very promise that carries the hold. */
export abstract class BaseLock<H extends Hold> {
  readonly #lock: TaskLock;
  readonly #calls: LockCalls;

  constructor(lock: TaskLock, calls: LockCalls) {
    this.#lock = lock;
    this.#calls = calls;
    keepShape(this);
  }

  get name(): string {
    return this.#lock.title;
  }

  lock(options?: object): Promise<H> {
    return this.#lock.lock(this.#calls.lock, options) as Promise<H>;
  }

  tryLock(options?: object): Promise<H | null> {
    return this.#lock.lock(this.#calls.tryLock, options) as Promise<H | null>;
  }

  withLock<T>(fn: (hold: H) => T, options?: object): Promise<Awaited<T>> {
    return withLock('withLock()', this.#lock, this.#calls.withLock, fn, options) as Promise<Awaited<T>>;
  }

  tryWithLock<T>(fn: (hold: H) => T, options?: object): Promise<Tried<Awaited<T>>> {
    return withLock('tryWithLock()', this.#lock, this.#calls.tryWithLock, fn, options) as Promise<Tried<Awaited<T>>>;
  }

  async isHeldByCurrentTask(): Promise<boolean> {
    return (await this.getHoldCount()) > 0;
  }

  getHoldCount(): Promise<number> {
    return this.#lock.holdCount();
  }

  async isLocked(): Promise<boolean> {
    return (await this.remainTimeToLive()) >= 0;
  }

  abstract remainTimeToLive(): Promise<number>;
}
