import type { KindName } from '../base/events';
import type { LockInfo, LockStore } from '../store/lock-store';
import type { Hold } from './hold';
import { holdOf } from './lock-handle';
import type { SingleHold } from './single-hold';

/** All that the `relatch` command needs beyond the public API. */
export class Maintenance {
  constructor(private readonly store: LockStore) {}

  /** Like `inspect()`, for a name whose kind is not known. */
  inspectAny(name: string): Promise<LockInfo | null> {
    return this.store.inspect(this.store.lockRef(name, 'lock'), true);
  }

  /** Unlike `forceUnlock`, this cannot hit a holder that `info` does not show. Resolves with how many it freed. */
  async releaseHolders({ name, kind, holders, permits }: LockInfo): Promise<number> {
    // Redis does not say whether a lock is fair, and a fair release wakes every waiter that a plain one does.
    const lock = this.store.lockRef(name, (kind === 'lock' ? 'fair' : kind) satisfies KindName, { permits });
    const results = await Promise.all(holders.map(({ id }) => this.store.release(lock, id, 0)));
    return results.filter(({ status }) => status === 'released').length;
  }

  /** Releases a single lock's hold as if it had no `minHoldMs`. */
  releaseAtOnce(handle: Hold): Promise<void> {
    (holdOf(handle) as SingleHold).lease.keptUntil = 0;
    return handle.release();
  }
}
