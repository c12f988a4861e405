import type { LockIdentity } from '../ownership/lookup';
import type { LockRef } from '../store/lock-store';
import type { LockManager } from './lock-manager';
import { Owners } from './owners';

/** What a lock object is about: one lock, or the members of a multi-lock. */
export class LockTarget {
  readonly first: LockRef;
  /** Only for a multi-lock. They are sorted by name. */
  readonly members: readonly LockRef[] | undefined;
  readonly identity: LockIdentity;
  readonly owners = new Owners();

  constructor(
    readonly manager: LockManager,
    lock: LockRef | LockRef[],
  ) {
    this.members = Array.isArray(lock) ? lock : undefined;
    this.first = Array.isArray(lock) ? (lock[0] as LockRef) : lock;
    this.identity = manager.identityOf(
      Array.isArray(lock) ? { name: JSON.stringify(lock.map(nameOf)), family: 'multi' } : lock,
    );
  }

  get name(): string {
    return this.locks.map(nameOf).join(', ');
  }

  get locks(): readonly LockRef[] {
    return this.members ?? [this.first];
  }
}

const nameOf = ({ name }: LockRef) => name;
