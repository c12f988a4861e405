import { callback, checkOptions, name as checkId } from '../base/checks';
import { LockNotHeldError } from '../base/errors';
import { arrayOf } from '../base/maps';
import { shapeKeeper } from '../base/shapes';
import { Attempt, Claim } from '../ownership/claim';
import { runAsHolder, libraryCall } from '../ownership/context';
import { NOWHERE } from '../ownership/frame';
import { hasPromiseHooks } from '../ownership/hooks';
import { findEntry, type LockIdentity } from '../ownership/lookup';
import type { LockInfo, LockRef } from '../store/lock-store';
import type { BaseHold } from './base-hold';
import type { Hold } from './hold';
import { holdOf, LockHandle } from './lock-handle';
import type { LockManager } from './lock-manager';
import { type LockCall, LockRequest } from './lock-request';
import { LockTarget } from './lock-target';
import type { Owners } from './owners';

/** The ways to take a lock, each with its own defaults. */
export type LockCalls = Readonly<Record<'lock' | 'tryLock' | 'withLock' | 'tryWithLock', LockCall>>;

/** What came of `tryWithLock`. */
export type Tried<T> = { acquired: true; value: T } | { acquired: false };

const keepShape = shapeKeeper();

/**
 * A lock object, for one name or for several. Users get it as it is, so all that is not documented is private. `lock`,
 * `tryLock` and `unlock` are not `async`: the caller must get the very promise that carries the hold.
 */
export class TaskLock {
  readonly #target: LockTarget;
  readonly #calls: LockCalls;

  constructor(manager: LockManager, lock: LockRef | LockRef[], calls: LockCalls) {
    this.#target = new LockTarget(manager, lock);
    this.#calls = calls;
    keepShape(this);
  }

  get name(): string {
    return this.#target.name;
  }

  lock(options?: unknown): Promise<Hold> {
    return this.#lock(this.#calls.lock, options) as Promise<Hold>;
  }

  tryLock(options?: unknown): Promise<Hold | null> {
    return this.#lock(this.#calls.tryLock, options);
  }

  withLock<T>(fn: (hold: never) => T, options?: unknown): Promise<Awaited<T>> {
    return this.#withLock(this.#calls.withLock, fn, options) as Promise<Awaited<T>>;
  }

  tryWithLock<T>(fn: (hold: never) => T, options?: unknown): Promise<Tried<Awaited<T>>> {
    return this.#withLock(this.#calls.tryWithLock, fn, options) as Promise<Tried<Awaited<T>>>;
  }

  unlock(options?: unknown): Promise<boolean | void> {
    return libraryCall<boolean | void>((caller) => {
      const found = this.#target.owners.attemptToUnlock(caller, this.#target.identity);
      if (this.#target.first.traits.hasId) return this.#unlockById(found, options);
      if (!(found instanceof Attempt && found.isUnreleased)) return this.#unlock(found);
      return (found.hold as BaseHold).release(caller);
    });
  }

  currentHold(): Hold | undefined {
    let hold: BaseHold | undefined;
    // A library call is told its caller at once, so nothing need wait for its promise.
    void libraryCall(async (caller) => {
      const entry = findEntry(caller, this.#target.identity, ({ claim }) => claim.attempt.isUnreleased);
      hold = entry?.claim.attempt.hold as BaseHold | undefined;
    });
    // A plain lock of the same name may be held with no token, and a fenced lock's holds must have one.
    if (!hold || (this.#target.first.kind === 'fenced' && hold.token === undefined)) return undefined;
    return (hold.handle ??= new LockHandle(hold));
  }

  async isHeldByCurrentTask(): Promise<boolean> {
    return (await this.getHoldCount()) > 0;
  }

  getHoldCount(): Promise<number> {
    return libraryCall(
      async (caller) => (await (await this.#target.owners.ownHold(caller, this.#target.identity))?.count()) ?? 0,
    );
  }

  async isLocked(): Promise<boolean> {
    return (await this.remainTimeToLive()) >= 0;
  }

  async remainTimeToLive(): Promise<number> {
    return Math.min(...(await Promise.all(this.#target.locks.map((lock) => this.#target.manager.measure(lock)))));
  }

  async forceUnlock(): Promise<boolean> {
    return (await Promise.all(this.#target.locks.map((lock) => this.#target.manager.force(lock)))).includes(true);
  }

  async inspect(): Promise<LockInfo | LockInfo[] | null> {
    const infos = await Promise.all(this.#target.locks.map((lock) => this.#target.manager.inspect(lock)));
    return this.#target.members ? infos.filter((info) => info !== null) : (infos[0] ?? null);
  }

  /** Whoever awaits the result has the hold, or the failure. Of a permit, only the handle has. */
  #lock(call: LockCall, options: unknown): Promise<Hold | null> {
    const { manager, first, members, identity } = this.#target;
    const claims = first.traits.grants === 'owned' ? arrayOf(newClaim(identity)) : undefined;
    if (members) for (const member of members) claims?.push(newClaim(manager.identityOf(member)));
    return libraryCall((caller) => new LockRequest(this.#target, call, caller, claims).start(options), claims);
  }

  /** Not a `libraryCall`: this is a function of the caller's task, which waits for `fn` like any other. */
  async #withLock<T>(call: LockCall, fn: (hold: never) => T, options: unknown): Promise<T | Tried<T>> {
    callback(fn, call.name);
    const handle = await libraryCall((caller) => new LockRequest(this.#target, call, caller).start(options));
    if (!handle) return { acquired: false };
    const hold = holdOf(handle);
    let result: T;
    try {
      result = await runAsHolder(hold.attempts(), fn as (hold: unknown) => T, handle);
    } finally {
      try {
        await handle.release();
      } catch {
        // Without a loss, the work was done under the lock, and reporting a failed release would invite doing it twice.
      }
    }
    if (hold.loss) throw hold.loss;
    return call.isTry ? { acquired: true, value: result } : result;
  }

  async #unlock(found: Found): Promise<void> {
    const attempt = await found;
    if (attempt?.isUnreleased) return await attempt.hold?.release();
    attempt?.answer();
    if (attempt?.failure?.isTransfer) return;
    // The same error, so that an `unlock()` in `finally` does not hide why `lock()` failed.
    throw attempt?.failure?.error ?? new LockNotHeldError(this.name, attempt ? undefined : this.#notHeldHint());
  }

  async #unlockById(found: Found, options: unknown): Promise<boolean> {
    const attempt = found instanceof Attempt ? found : found && (await found);
    attempt?.answer();
    return await this.#target.manager.unlockSimple(
      this.#target.first,
      attempt,
      checkOptions(options, { id: checkId }, 'unlock()').id,
    );
  }

  #notHeldHint(): string | undefined {
    if (this.#target.manager.explainBusy(this.#target.locks, NOWHERE) === undefined) return undefined;
    const reason = hasPromiseHooks()
      ? 'Its hold may not have returned from a callback.'
      : 'This runtime has no promise hooks, so a bare lock() has no owner.';
    return `This process still holds it. ${reason}`;
  }
}

type Found = ReturnType<Owners['attemptToUnlock']>;

const newClaim = ({ name, namespace }: LockIdentity) => new Claim(new Attempt(name, namespace));
