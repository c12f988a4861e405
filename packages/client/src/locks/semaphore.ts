import { checks, type Hold, type LockInfo, type LockManager, type LockRef, TaskLock, type Tried } from '@relatch/core';
import type { Semaphore } from '../api';
import { ACQUIRE_OPTIONS, lockCalls } from '../options';

const NAMES = { lock: 'acquire()', tryLock: 'tryAcquire()', withLock: 'withPermit()', tryWithLock: 'tryWithPermit()' };
const CALLS = lockCalls({ ...ACQUIRE_OPTIONS, permits: checks.count }, NAMES);

export class LeasedSemaphore implements Semaphore {
  readonly #manager: LockManager;
  readonly #ref: LockRef;
  readonly #lock: TaskLock;

  constructor(manager: LockManager, name: string, size: number) {
    this.#manager = manager;
    this.#ref = manager.lockRef(name, 'semaphore', { permits: size });
    this.#lock = new TaskLock(manager, this.#ref, CALLS);
  }

  get name(): string {
    return this.#ref.name;
  }

  acquire(options?: object): Promise<Hold> {
    return this.#lock.lock(options);
  }

  tryAcquire(options?: object): Promise<Hold | null> {
    return this.#lock.tryLock(options);
  }

  withPermit<T>(fn: (hold: Hold) => T, options?: object): Promise<Awaited<T>> {
    return this.#lock.withLock(fn, options);
  }

  tryWithPermit<T>(fn: (hold: Hold) => T, options?: object): Promise<Tried<Awaited<T>>> {
    return this.#lock.tryWithLock(fn, options);
  }

  currentHold(): Hold | undefined {
    return this.#lock.currentHold();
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
}
