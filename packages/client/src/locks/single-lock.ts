import {
  checks,
  type Hold,
  type LockInfo,
  type LockManager,
  type LockRef,
  type SimpleHold,
  type SingleHold,
  type TaskLock,
} from '@relatch/core';
import type { Lock, SimpleLock } from '../api';
import { ACQUIRE_OPTIONS } from '../options';
import { BaseLock, type LockCalls, lockCalls, PLAIN_CALLS } from './base-lock';

const { checkOptions, name: checkId } = checks;

/** A lock object for one name. */
abstract class SingleLock<H extends Hold> extends BaseLock<H> {
  readonly #manager: LockManager;
  readonly #ref: LockRef;

  constructor(manager: LockManager, ref: LockRef, lock: TaskLock, calls: LockCalls) {
    super(lock, calls);
    this.#manager = manager;
    this.#ref = ref;
  }

  remainTimeToLive(): Promise<number> {
    return this.#manager.measure(this.#ref);
  }

  forceUnlock(): Promise<boolean> {
    return this.#manager.force(this.#ref);
  }

  inspect(): Promise<LockInfo | null> {
    return this.#manager.inspect(this.#ref);
  }
}

/** Any of the locks that live in a hash. */
export class HashLock<H extends Hold = Hold> extends SingleLock<H> implements Lock<H> {
  readonly #lock: TaskLock;

  constructor(manager: LockManager, ref: LockRef) {
    const lock = manager.taskLock(ref);
    super(manager, ref, lock, PLAIN_CALLS);
    this.#lock = lock;
  }

  unlock(): Promise<void> {
    return this.#lock.unlock();
  }
}

const SIMPLE_CALLS = lockCalls({ ...ACQUIRE_OPTIONS, id: checkId } as typeof ACQUIRE_OPTIONS);

export class StringLock extends SingleLock<SimpleHold> implements SimpleLock {
  readonly #unlock: (readId: () => string | undefined) => Promise<boolean>;

  constructor(manager: LockManager, ref: LockRef) {
    const lock: TaskLock<SingleHold> = manager.taskLock(ref);
    super(manager, ref, lock, SIMPLE_CALLS);
    this.#unlock = (readId) => manager.unlockSimple(lock, ref, readId);
  }

  unlock(options?: object): Promise<boolean> {
    return this.#unlock(() => checkOptions(options, { id: checkId }, 'unlock()').id);
  }
}
