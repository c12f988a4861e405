import { callback, checkOptions, name as checkId } from '../base/checks';
import { nextTurn } from '../base/clock';
import { LockNotHeldError, LockTimeoutError } from '../base/errors';
import { arrayOf } from '../base/maps';
import { shapeKeeper } from '../base/shapes';
import { Attempt, Claim } from '../ownership/claim';
import { runAsHolder, libraryCall } from '../ownership/context';
import { NOWHERE, type Position } from '../ownership/frame';
import { hasPromiseHooks } from '../ownership/hooks';
import { findEntry, type LockIdentity } from '../ownership/lookup';
import type { LockInfo, LockRef } from '../store/lock-store';
import type { BaseHold } from './base-hold';
import type { Hold } from './hold';
import { holdOf, LockHandle } from './lock-handle';
import type { LockManager, LockOptions } from './lock-manager';
import { MultiHold } from './multi-hold';
import { Owners } from './owners';

/** One of the calls that take a lock. */
export interface LockCall {
  /** As users write it, for messages. */
  readonly name: string;
  /** Whether it resolves with `null` if the lock stays busy. */
  readonly isTry: boolean;
  /** Throws if the options are wrong, and fills in the client's defaults. */
  check(options: unknown, defaults: LockManager['defaults']): LockOptions;
}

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
  readonly #manager: LockManager;
  readonly #calls: LockCalls;
  readonly #first: LockRef;
  /** Only for a multi-lock. They are sorted by name. */
  readonly #members: readonly LockRef[] | undefined;
  readonly #identity: LockIdentity;
  readonly #owners = new Owners();

  constructor(manager: LockManager, lock: LockRef | LockRef[], calls: LockCalls) {
    this.#manager = manager;
    this.#calls = calls;
    this.#members = Array.isArray(lock) ? lock : undefined;
    this.#first = Array.isArray(lock) ? (lock[0] as LockRef) : lock;
    this.#identity = manager.identityOf(
      Array.isArray(lock) ? { name: JSON.stringify(lock.map(nameOf)), family: 'multi' } : lock,
    );
    keepShape(this);
  }

  get name(): string {
    return this.#locks.map(nameOf).join(', ');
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
      const found = this.#owners.attemptToUnlock(caller, this.#identity);
      if (this.#first.traits.hasId) return this.#unlockById(found, options);
      if (!(found instanceof Attempt && found.isUnreleased)) return this.#unlock(found);
      return (found.hold as BaseHold).releaseFrom(caller);
    });
  }

  currentHold(): Hold | undefined {
    let hold: BaseHold | undefined;
    // A library call is told its caller at once, so nothing need wait for its promise.
    void libraryCall(async (caller) => {
      const entry = findEntry(caller, this.#identity, ({ claim }) => claim.attempt.isUnreleased);
      hold = entry?.claim.attempt.hold as BaseHold | undefined;
    });
    // A plain lock of the same name may be held with no token, and a fenced lock's holds must have one.
    if (!hold || (this.#first.kind === 'fenced' && hold.token === undefined)) return undefined;
    return (hold.handle ??= new LockHandle(hold));
  }

  async isHeldByCurrentTask(): Promise<boolean> {
    return (await this.getHoldCount()) > 0;
  }

  getHoldCount(): Promise<number> {
    return libraryCall(async (caller) => (await (await this.#owners.ownHold(caller, this.#identity))?.count()) ?? 0);
  }

  async isLocked(): Promise<boolean> {
    return (await this.remainTimeToLive()) >= 0;
  }

  async remainTimeToLive(): Promise<number> {
    return Math.min(...(await Promise.all(this.#locks.map((lock) => this.#manager.measure(lock)))));
  }

  async forceUnlock(): Promise<boolean> {
    return (await Promise.all(this.#locks.map((lock) => this.#manager.force(lock)))).includes(true);
  }

  async inspect(): Promise<LockInfo | LockInfo[] | null> {
    const infos = await Promise.all(this.#locks.map((lock) => this.#manager.inspect(lock)));
    return this.#members ? infos.filter((info) => info !== null) : (infos[0] ?? null);
  }

  get #locks(): readonly LockRef[] {
    return this.#members ?? [this.#first];
  }

  /** Whoever awaits the result has the hold, or the failure. Of a permit, only the handle has. */
  #lock(call: LockCall, options: unknown): Promise<Hold | null> {
    const claims = this.#first.traits.grants === 'owned' ? arrayOf(newClaim(this.#identity)) : undefined;
    if (this.#members) for (const member of this.#members) claims?.push(newClaim(this.#manager.identityOf(member)));
    return libraryCall((caller) => this.#acquire(call, options, caller, claims), claims);
  }

  /** Not a `libraryCall`: this is a function of the caller's task, which waits for `fn` like any other. */
  async #withLock<T>(call: LockCall, fn: (hold: never) => T, options: unknown): Promise<T | Tried<T>> {
    callback(fn, call.name);
    const handle = await libraryCall((caller) => this.#acquire(call, options, caller, undefined));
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

  async #acquire(call: LockCall, given: unknown, caller: Position, claims: Claim[] | undefined): Promise<Hold | null> {
    const manager = this.#manager;
    let options: LockOptions | undefined;
    let hold: BaseHold | null;
    try {
      options = call.check(given, manager.defaults);
      hold = await (this.#members
        ? manager.acquireAll(this.#identity, this.#members, options, caller)
        : manager.acquire(this.#first, options, caller));
      if (!hold && !call.isTry) {
        const explanation = manager.explainBusy(this.#locks, caller);
        throw new LockTimeoutError(this.name, options.waitMs, explanation, await manager.describeRival(this.#locks));
      }
    } catch (error) {
      await this.#noteFailure(claims, error, options);
      throw error;
    }
    if (!hold) return await this.#noteFailure(claims, undefined, options);
    // Only now, so that a lock which was taken and given back on the way is not kept.
    if (options.minHoldMs) hold.keepFor(options.minHoldMs);
    if (claims) {
      if (hold instanceof MultiHold) hold.assignTo(claims.slice(1).map(({ attempt }) => attempt));
      this.#owners.noteHold(claims[0] as Claim, hold);
      hold.noteClaim(claims[0] as Claim);
    }
    return (hold.handle = new LockHandle(hold));
  }

  async #noteFailure(claims: Claim[] | undefined, error: unknown, options: LockOptions | undefined): Promise<null> {
    // A failure is the multi-lock's own, and says nothing of a member that the task holds already.
    if (claims?.[0]) this.#owners.noteFailure(claims[0], error, options?.id);
    // Or a loop that tries again at once would starve the event loop.
    await nextTurn();
    return null;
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
    return await this.#manager.unlockSimple(
      this.#first,
      attempt,
      checkOptions(options, { id: checkId }, 'unlock()').id,
    );
  }

  #notHeldHint(): string | undefined {
    if (this.#manager.explainBusy(this.#locks, NOWHERE) === undefined) return undefined;
    const reason = hasPromiseHooks()
      ? 'Its hold may not have returned from a callback.'
      : 'This runtime has no promise hooks, so a bare lock() has no owner.';
    return `This process still holds it. ${reason}`;
  }
}

type Found = ReturnType<Owners['attemptToUnlock']>;

const nameOf = ({ name }: LockRef) => name;
const newClaim = ({ name, namespace }: LockIdentity) => new Claim(new Attempt(name, namespace));
