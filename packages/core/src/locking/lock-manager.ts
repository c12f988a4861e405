import { nanoid } from 'nanoid';
import { type Clock, systemClock } from '../base/clock';
import { LockLostError, LockTimeoutError } from '../base/errors';
import type { KindName } from '../base/events';
import type { CheckedOptions, Settings } from '../base/options';
import type { Receiver } from '../base/receiver';
import { ThreadLink } from '../leases/thread-link';
import { Watchdog } from '../leases/watchdog';
import type { Attempt } from '../ownership/claim';
import { libraryCall } from '../ownership/context';
import type { Position } from '../ownership/frame';
import { followTasks } from '../ownership/hooks';
import type { LockIdentity } from '../ownership/lookup';
import {
  type Inspector,
  type LockInfo,
  type LockParameters,
  type LockRef,
  type LockStore,
  required,
  type WaitStore,
} from '../store/lock-store';
import { POLL_MS } from '../waiting/alarm';
import { WaitQueues } from '../waiting/wait-queues';
import { Acquirer } from './acquirer';
import type { BaseHold } from './base-hold';
import { DeadlockDetector } from './deadlocks/detector';
import { Namespaces } from './enclosure';
import { cutLeases } from './exit';
import { LocalHolders } from './local-holders';
import { Maintenance } from './maintenance';
import { acquireMulti } from './multi-lock';
import { Rivals } from './rivals';
import { shutDown } from './shutdown';
import { holdsOf, type SingleHold } from './single-hold';

/** For a store that records no waits. No cycle is ever seen in it. */
const NO_WAITS: WaitStore = {
  write: async () => {},
  erase: async () => {},
  read: async () => ({ records: [] }),
  nameOf: (key) => key,
};

/** Checked options, with those that only one kind has. */
export interface LockOptions extends CheckedOptions {
  readonly id?: string;
  readonly permits?: number;
}

/**
 * Every call's options are copies of these. V8 gives a copy that gains a property a new shape each time, which slows
 * every function that reads it. So all are there from the start.
 */
const BLANK_OPTIONS: Record<Exclude<keyof LockOptions, 'waitMs'>, undefined> = {
  signal: undefined,
  leaseMs: undefined,
  maxHoldMs: undefined,
  minHoldMs: undefined,
  label: undefined,
  adopts: undefined,
  isTentative: undefined,
  id: undefined,
  permits: undefined,
};

/** The time by which a client goes, which tests and an imitation of Redis replace. */
export interface Timing {
  readonly clock?: Clock;
  readonly pollMs?: number;
}

/** One lock client's core. It puts the layers together, and is all that the public API talks to. */
export class LockManager {
  readonly clock: Clock;
  readonly maintenance: Maintenance;
  /** The options of a call that gives none, for calls that wait and for tries. */
  readonly defaults: Readonly<Record<'wait' | 'try', CheckedOptions>>;
  readonly #store: LockStore;
  readonly #watchdog: Watchdog;
  readonly #acquirer: Acquirer;
  readonly #namespaces = new Namespaces();
  readonly #localHolders: LocalHolders;
  readonly #rivals: Rivals;
  // From the start, since a hold can return only through an `await` that the hooks have seen.
  readonly #stopFollowingTasks = followTasks();
  readonly #closing = new AbortController();
  #shutdown: Promise<void> | undefined;

  constructor(store: LockStore, settings: Settings, { clock = systemClock, pollMs = POLL_MS }: Timing = {}) {
    const { watchdogTimeoutMs, waitMs, maxHoldMs } = settings;
    const wait = { waitMs, ...BLANK_OPTIONS, maxHoldMs };
    this.defaults = { wait, try: { ...wait, waitMs: 0 } };
    this.clock = clock;
    this.#store = store;
    const queues: WaitQueues = new WaitQueues(store, clock, pollMs, (lock) => watchdog.sliceLeftMs(lock));
    // The renewal thread knows no clock but the system's.
    const hasThread = settings.maxBlockMs > 0 && clock === systemClock;
    const source = { hasLeases: () => watchdog.hasLeases, cutLeases: () => cutLeases(watchdog, queues) };
    const thread = hasThread ? new ThreadLink(store, settings, source) : undefined;
    const watchdog: Watchdog = new Watchdog(store, clock, watchdogTimeoutMs, (lock) => queues.of(lock), thread);
    this.#watchdog = watchdog;
    const namespaces = this.#namespaces;
    const localHolders = (this.#localHolders = new LocalHolders(watchdog, namespaces, clock, watchdogTimeoutMs));
    const deadlocks = new DeadlockDetector(store.waits ?? NO_WAITS, clock, namespaces);
    this.#acquirer = new Acquirer(queues, watchdog, namespaces, localHolders, deadlocks);
    this.#rivals = new Rivals(store, clock);
    this.maintenance = new Maintenance(store);
  }

  lockRef(name: string, kind: KindName, parameters?: LockParameters): LockRef {
    return this.#store.lockRef(name, kind, parameters);
  }

  /** Aborts when shutdown begins. */
  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  identityOf({ name, family }: Pick<LockRef, 'name' | 'family'>): LockIdentity {
    return { name, namespace: this.#namespaces.of(family) };
  }

  /** `outcome` gets `null` if the lock stays busy. It may also throw. */
  acquire(lock: LockRef, options: LockOptions, caller: Position, outcome: Receiver<SingleHold | null>): void {
    // A label is part of the holder id, which then cannot double as the lock's value.
    const { id = options.label && lock.traits.hasId ? nanoid() : undefined, permits: share } = options;
    const { permits } = lock.parameters;
    if (share && share > (permits ?? 1))
      throw new RangeError(`permits must be at most the semaphore's ${permits}, not ${share}.`);
    const isAsItIs = id === undefined && share === undefined;
    const asked = isAsItIs ? lock : this.lockRef(lock.name, lock.kind, { permits, id, share });
    this.#acquirer.acquire(asked, options, caller, outcome);
  }

  /** `locks` are sorted by name. */
  acquireAll(identity: LockIdentity, locks: readonly LockRef[], options: LockOptions, caller: Position) {
    return acquireMulti(this.#acquirer, identity, locks, options, caller);
  }

  /** Why one of `locks` is busy, if the reason is in this process. */
  explainBusy(locks: readonly LockRef[], caller: Position): string | undefined {
    for (const lock of locks) {
      const explanation = this.#localHolders.explain(lock, caller);
      if (explanation) return explanation;
    }
    return undefined;
  }

  /** Which of `locks` is held, and by whom if that holder has a label. Never rejects. */
  describeRival(locks: readonly LockRef[]): Promise<string | undefined> {
    return this.#rivals.describe(locks);
  }

  /** A lock's milliseconds left or -2, a semaphore's free permits, or a latch's count. */
  measure(lock: LockRef): Promise<number> {
    return this.#call(lock, () => this.#inspector.measure(lock));
  }

  inspect(lock: LockRef): Promise<LockInfo | null> {
    return this.#call(lock, () => this.#inspector.inspect(lock));
  }

  async *list(pattern: string): AsyncGenerator<LockInfo, void> {
    const locks = this.#inspector.list(pattern);
    try {
      for (;;) {
        const next = await this.#call({ name: pattern }, () => locks.next());
        if (next.done) return;
        yield next.value;
      }
    } finally {
      await locks.return();
    }
  }

  /** Frees a lock whoever holds it, or deletes a latch, and says whether there was anything to remove. */
  force(lock: LockRef): Promise<boolean> {
    return this.#call(lock, async () => {
      const wasHeld = await required(this.#store.force?.(lock), 'forced unlocks');
      // This client's own holders need not wait for their next check to hear of it.
      if (wasHeld) await Promise.allSettled(this.#watchdog.leasesOn(lock.key).map((lease) => lease.verify()));
      return wasHeld;
    });
  }

  /** Frees the hold of the caller's `attempt` on a simple lock, or the one with `id`. */
  async unlockSimple(lock: LockRef, attempt: Attempt<BaseHold> | undefined, id: string | undefined): Promise<boolean> {
    // The task's own hold comes first even if it is lost: by now the id may be a successor's.
    if (id === undefined || attempt?.hold?.id === id) return wasHeldUntilNow(attempt?.hold);
    // A request that was refused has the same id as the one that it was refused for.
    if (attempt?.failure?.requestedId === id) return false;
    const local = this.#holdWithId(lock, id);
    return local ? wasHeldUntilNow(local) : this.force(this.lockRef(lock.name, lock.kind, { id }));
  }

  /** Lengthens the simple lock that `id` holds. A hold of this client's stays valid for as long. */
  extendSimple(lock: LockRef, id: string, leaseMs: number): Promise<boolean> {
    return libraryCall(async () => {
      const local = this.#holdWithId(lock, id);
      if (local) return await unlessLost(local.extend(leaseMs));
      this.#acquirer.assertOpen(lock.name);
      return await required(this.#store.extendById?.(lock, id, leaseMs), 'extending by id');
    });
  }

  setCount(latch: LockRef, count: number, ttlMs: number): Promise<boolean> {
    return this.#call(latch, () => required(this.#store.latches, 'latches').setCount(latch, count, ttlMs));
  }

  countDown(latch: LockRef): Promise<void> {
    return this.#call(latch, () => required(this.#store.latches, 'latches').countDown(latch));
  }

  waitForZero(latch: LockRef, options: CheckedOptions): Promise<void> {
    return libraryCall(async () => {
      if (!(await this.#acquirer.pass(latch, options))) throw new LockTimeoutError(latch.name, options.waitMs);
    });
  }

  shutdown(graceMs: number): Promise<void> {
    return libraryCall(async (caller) => {
      this.#acquirer.close();
      this.#shutdown ??= shutDown(this.#acquirer, graceMs, caller, this.#stopFollowingTasks);
      this.#closing.abort();
      await this.#shutdown;
    });
  }

  get #inspector(): Inspector {
    return required(this.#store.inspector, 'inspection');
  }

  #holdWithId({ key }: LockRef, id: string): SingleHold | undefined {
    const holds = this.#watchdog.leasesOn(key).flatMap(holdsOf);
    return holds.find((hold) => hold.id === id && hold.isValid);
  }

  #call<T>({ name }: Pick<LockRef, 'name'>, work: () => Promise<T>): Promise<T> {
    return libraryCall(async () => {
      this.#acquirer.assertOpen(name);
      return await work();
    });
  }
}

async function wasHeldUntilNow(hold: BaseHold | undefined): Promise<boolean> {
  return hold !== undefined && !hold.isReleased && (await unlessLost(hold.release()));
}

/** Resolves with `false` in place of `LOCK_LOST`. */
async function unlessLost(work: Promise<void>): Promise<boolean> {
  try {
    await work;
    return true;
  } catch (error) {
    if (error instanceof LockLostError) return false;
    throw error;
  }
}
