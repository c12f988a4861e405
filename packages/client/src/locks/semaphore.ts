import {
  checks,
  type Hold,
  type LockCall,
  type LockInfo,
  type LockManager,
  type LockRef,
  type TaskLock,
} from '@relatch/core';
import type { Semaphore } from '../api';
import { ACQUIRE_OPTIONS, lockCall } from '../options';
import { withLock } from './base-lock';

const { count } = checks;

export class LeasedSemaphore implements Semaphore {
  readonly #manager: LockManager;
  readonly #ref: LockRef;
  readonly #lock: TaskLock;
  readonly #size: number;

  constructor(manager: LockManager, name: string, size: number) {
    this.#manager = manager;
    this.#ref = manager.lockRef(name, 'semaphore', { permits: size });
    this.#lock = manager.taskLock(this.#ref);
    this.#size = size;
  }

  get name(): string {
    return this.#ref.name;
  }

  acquire(options?: object): Promise<Hold> {
    return this.#lock.lockUnowned(this.#call('acquire()', false), options) as Promise<Hold>;
  }

  tryAcquire(options?: object): Promise<Hold | null> {
    return this.#lock.lockUnowned(this.#call('tryAcquire()', true), options);
  }

  withPermit<T>(fn: (hold: Hold) => T, options?: object): Promise<Awaited<T>> {
    return withLock('withPermit()', this.#lock, this.#call('withPermit()', false), fn, options) as Promise<Awaited<T>>;
  }

  availablePermits(): Promise<number> {
    return this.#manager.measure(this.#ref);
  }

  forceUnlock(): Promise<boolean> {
    return this.#manager.force(this.#ref);
  }

  inspect(): Promise<LockInfo | null> {
    return this.#manager.inspect(this.#ref);
  }

  #call(name: string, isTry: boolean): LockCall {
    const permits = (value: unknown, label: string) => {
      const share = count(value, label);
      if (share > this.#size)
        throw new RangeError(`${label} must be at most the semaphore's ${this.#size}, not ${share}.`);
      return share;
    };
    return lockCall(name, { ...ACQUIRE_OPTIONS, permits } as typeof ACQUIRE_OPTIONS, isTry);
  }
}
