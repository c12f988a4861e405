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

const PERMIT_OPTIONS = { ...ACQUIRE_OPTIONS, permits: checks.count };
const CALLS = {
  acquire: lockCall('acquire()', PERMIT_OPTIONS, false),
  tryAcquire: lockCall('tryAcquire()', PERMIT_OPTIONS, true),
  withPermit: lockCall('withPermit()', PERMIT_OPTIONS, false),
};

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
    return this.#lock.lockUnowned(this.#withinSize(CALLS.acquire), options) as Promise<Hold>;
  }

  tryAcquire(options?: object): Promise<Hold | null> {
    return this.#lock.lockUnowned(this.#withinSize(CALLS.tryAcquire), options);
  }

  withPermit<T>(fn: (hold: Hold) => T, options?: object): Promise<Awaited<T>> {
    return withLock('withPermit()', this.#lock, this.#withinSize(CALLS.withPermit), fn, options) as Promise<Awaited<T>>;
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

  #withinSize(call: LockCall): LockCall {
    const check = (given: unknown) => {
      const options = call.check(given);
      if ((options.permits ?? 1) <= this.#size) return options;
      throw new RangeError(`permits must be at most the semaphore's ${this.#size}, not ${options.permits}.`);
    };
    return { isTry: call.isTry, check };
  }
}
