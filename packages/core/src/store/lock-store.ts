// The one interface between locking and Redis. Nothing above it sees a key's layout, a script or a raw reply.
import type { LockError } from '../base/errors';
import type { KindName } from '../base/events';
import type { Transferred } from '../base/options';
import type { Receiver } from '../base/receiver';
import type { WaitStore } from './wait-store';

export type { FirstInQueue, Obstacles, RecordedWait, WaitRecord, WaitStore } from './wait-store';

/**
 * All that a store must do. It may repeat a request by itself, but each call takes effect once. Failures are
 * {@link LockError}s. The caller names each holder, and never uses an id again after its release.
 */
export interface LockStore extends Capabilities {
  lockRef(name: string, kind: KindName, parameters?: LockParameters): LockRef;
  /** Begins one holder's attempts on a lock. Nothing is sent until the first. */
  acquire(lock: LockRef, holderId: string, request: AcquireRequest): Acquisition;
  /**
   * Stores a `count` above 0, and lengthens the lease to a `leaseMs` above 0. It never creates or shortens.
   * With neither it is a check, which keeps no process alive.
   */
  renew(lock: LockRef, holderId: string, count: number, leaseMs: number): Promise<Renewed | Gone>;
  /** Grants the lock to whoever is next in the queue. If it fails, it goes on trying until `leaseEndsAt`. */
  release(lock: LockRef, holderId: string, leaseEndsAt: number, receiver: Receiver<Released | Gone>): void;
  /** `undefined` if this client gets no messages. */
  watch(lock: LockRef, onChange: () => void): Watch | undefined;
  close(): Promise<void>;
}

/** What a store may also offer. Without one of the first six, the calls that need it are a `TypeError`. */
export interface Capabilities {
  readonly inspector?: Inspector;
  readonly transfers?: Transfers;
  readonly latches?: Latches;
  /** Removes every holder, or a latch. Resolves with whether there was any. */
  force?(lock: LockRef): Promise<boolean>;
  /** Issues a fencing token to a holder that took the lock without one. */
  fence?(lock: LockRef, holderId: string): Promise<Fenced | Gone>;
  /** Lengthens the lease of the simple lock's holder that has `id`. Resolves with whether there is one. */
  extendById?(lock: LockRef, id: string, leaseMs: number): Promise<boolean>;

  /** Without it, deadlocks are not found. */
  readonly waits?: WaitStore;
  /**
   * Plain data from which another thread can open the same store. It is `undefined` if that is not known just now,
   * and throws if it never will be. Without it, nothing is renewed while the event loop is blocked.
   */
  describe?(): object | undefined;

  /** Calls `listener` whenever the store may no longer have what it had. */
  onDoubt?(listener: () => void): void;
  /** Removes what would outlast a lease that has ended without a release, `afterMs` from now. */
  forget?(lock: LockRef, holderId: string, afterMs: number): void;
  /** Resolves when no caller is waiting for an answer. */
  idle?(): Promise<void>;

  /** Whether each command costs money, so that waiters poll slowly, and holders ask nothing between renewals. */
  readonly isMetered?: boolean;
  /** Whether this client watches the lock, or did a moment ago. */
  isWatched?(lock: LockRef): boolean;
  /** Whether one server has them all, as far as is known. */
  shareMaster?(locks: readonly LockRef[]): boolean;
  /**
   * Up to `MOST_IN_GROUP` plain locks as one that is acquired and released in a single step, if they can be. An attempt takes all or none, and
   * never a place. Its grant makes a holder of each member, under the id that `memberId` gives.
   */
  groupOf?(locks: readonly LockRef[]): LockRef | undefined;
  /** Says that several locks are held for long, so that it pays to prepare for asking about them in one call. */
  expectManyLocks?(example: LockRef): void;
}

export const MOST_IN_GROUP = 64;

/** Returns the capability, or says that `feature` is not available. */
export function required<Capability>(capability: Capability | undefined, feature: string): Capability {
  if (capability === undefined) throw new TypeError(`This lock client's store does not support ${feature}.`);
  return capability;
}

/** Looks at locks without taking them. */
export interface Inspector {
  /** A lock's milliseconds left or -2, a semaphore's free permits, or a latch's count. */
  measure(lock: LockRef): Promise<number>;
  /** Rejects with `KEY_CONFLICT` if the key holds another kind of lock. */
  inspect(lock: LockRef): Promise<LockInfo | null>;
  /** Like `inspect`, for a lock of any kind. */
  inspectAny(lock: LockRef): Promise<LockInfo | null>;
  /** `prefix` stands in place of the store's own. */
  list(pattern: string, prefix?: string): AsyncGenerator<LockInfo, void>;
}

/** Puts the holder id `to` in the place of `from`, with a lease of exactly `leaseMs`. */
export interface Move {
  readonly from: string;
  readonly to: string;
  readonly leaseMs: number;
}

/** Keeps a lock taken after its holder has gone. */
export interface Transfers {
  /** Leaves the lock for somebody to adopt. If it rejects, it releases the lock. */
  transfer(lock: LockRef, move: Move, leaseEndsAt: number): Promise<Granted | Gone>;
  /** Like {@link LockStore.acquire}, but an attempt takes the place of a transferred holder, or rejects with `LOCK_LOST`. */
  adopt(lock: LockRef, holderId: string, transferred: Transferred, leaseMs: number): Acquisition;
  /** Like {@link LockStore.release}, but the lock stays taken for the move's lease, and then lapses. */
  releaseLater(lock: LockRef, move: Move, leaseEndsAt: number): Promise<Released | Gone>;
}

/** Changes count-down latches. To wait for one is to acquire it. */
export interface Latches {
  /** Resolves with `false` if a count is running. */
  setCount(latch: LockRef, count: number, ttlMs: number): Promise<boolean>;
  countDown(latch: LockRef): Promise<void>;
}

/** A lock of one kind under one name. */
export interface LockRef {
  /** As the application gave it. */
  readonly name: string;
  /** The name with all prefixes. */
  readonly key: string;
  readonly kind: KindName;
  /** Locks of one family and name re-enter each other. */
  readonly family: string;
  readonly traits: LockTraits;
  readonly parameters: LockParameters;
  /** Only for a group. */
  readonly members?: readonly LockRef[];
}

export interface LockTraits {
  /** Whether a grant proves that nobody else holds the lock. */
  readonly isExclusive: boolean;
  /** Whether a client's waiters line up behind one place in the queue, and share its turn. Otherwise each has its own. */
  readonly sharesPlace: boolean;
  /** Whether a client may pass a grant from one of its tasks to the next without telling Redis. */
  readonly isPassable?: boolean;
  /**
   * What happens when the holder asks again: it re-enters, taking `turns` with its siblings or `shared` with them;
   * it is `refused`; or it is treated like anybody else (`none`).
   */
  readonly reentry: 'turns' | 'shared' | 'refused' | 'none';
  /** The family of a read-write lock's other side. */
  readonly otherSide?: string;
  /** What a grant gives: a hold that its task owns, one that only its handle has, or nothing to hold. */
  readonly grants: 'owned' | 'unowned' | 'nothing';
  /** Whether each grant comes with a fencing token. */
  readonly hasTokens?: boolean;
  /** Whether a hold has an id, with which anybody can unlock it. */
  readonly hasId?: boolean;
  /** For a kind whose holder ids are not plain `<client id>:<number>`. */
  holderIdFrom?(plain: string): string;
}

/** What only some kinds have. */
export interface LockParameters {
  readonly tokenTtlMs?: number;
  /** A semaphore's size, and how much of it is asked for. */
  readonly permits?: number;
  readonly share?: number;
  /** A simple lock's value. */
  readonly id?: string;
}

export interface AcquireRequest {
  readonly leaseMs: number;
  /** Whether the lease will be renewed. One that will not must begin at entry, so the queue only reserves the lock for it. */
  readonly isRenewed: boolean;
  /** The holder of the write lock under which a read lock is asked for. */
  readonly writerId?: string;
  /** Names the holder anew, for a store that has had to undo an attempt. The grant says which id has won. */
  nextHolderId?(): string;
}

/** One holder's attempts on a lock, one at a time. */
export interface Acquisition {
  /**
   * With a `candidate`, it takes a place in the queue if the lock is busy, or keeps its client's places alive. Asking
   * again after a grant starts the lease afresh.
   */
  attempt(receiver: Receiver<Answer>, candidate?: Candidate): void;
  /**
   * Undoes all that attempts did or may yet do, after which no more may be made. Returns a promise if there is a place
   * or a grant to give up. Never rejects.
   */
  cancel(): Promise<unknown> | undefined;
  /** An error that says so, if the current attempt has had no answer for `ms`. */
  silenceOver?(ms: number): LockError | undefined;
  /**
   * Like {@link LockStore.release} of another holder, but it passes over the queue, and reserves the lock for this
   * one. An attempt must follow. Only for kinds whose waiters share a place.
   */
  takeOver?: LockStore['release'];
}

/** A waiter that wants a place in the queue. */
export interface Candidate {
  /** Whether its client gets the lock's messages. */
  readonly isListening: boolean;
  /** The ticket of a waiter whose place it takes over, or 0. */
  readonly inheritedTicket: number;
  /** Called if its turn comes between two attempts. */
  onOffer(offer: Granted | Reserved): void;
}

export type Answer = Granted | Reserved | Busy;

/** The holder has the whole lease that it asked for. */
export interface Granted {
  readonly status: 'granted';
  readonly holderId: string;
  /** The lease began no earlier than this. */
  readonly sentAt: number;
  readonly leaseMs: number;
  readonly token: number | undefined;
}

export type Fenced = Pick<Granted, 'status' | 'token'>;

/** The waiter should ask now: the queue keeps the lock for it for a moment, or has other news. */
export interface Reserved {
  readonly status: 'reserved';
}

export interface Busy {
  readonly status: 'busy';
  /** When the obstacle expires by itself. */
  readonly retryMs: number;
  /** Names its place, or is 0. It changes if the place was lost. */
  readonly ticket: number;
  /** How many places are before it. */
  readonly ahead: number;
}

export interface Renewed {
  readonly status: 'renewed';
  readonly sentAt: number;
}

export interface Released {
  readonly status: 'released';
}

/** The holder is no longer in the lock. */
export interface Gone {
  readonly status: 'gone';
  /** For a group: the indexes of the members that it is no longer in. */
  readonly members?: readonly number[];
}

/** A subscription, which reports that the lock may have become free, or that messages may have been missed. */
export interface Watch {
  /** Whether messages are being delivered. */
  readonly isLive: boolean;
  /** Subscribes if need be. Returns `isLive`. */
  listen(): boolean;
  stop(): void;
}

/** One holder of a lock. */
export interface Holder {
  /** Its field in Redis, or a simple lock's id. */
  readonly id: string;
  /** Where it runs. Only Relatch's holders say, and of a simple lock only those with a label. */
  readonly host?: string;
  readonly pid?: number;
  /** The acquire option of that name. */
  readonly label?: string;
  /** Its hold count, or the permits that it has. */
  readonly count: number;
  /** How long it has had the lock, to a second or so, by its host's clock and this one's. Only Relatch 0.3 and later say. */
  readonly heldMs?: number;
  /** True if it has released the lock, which only its `minHoldMs` keeps. */
  readonly isKept?: boolean;
  /** The locks that it has been waiting for, for a second or more. Only Relatch's holders say. */
  readonly waitingFor?: string[];
}

/** A snapshot of a lock that is held. */
export interface LockInfo {
  readonly name: string;
  /** Plain, fenced, fair and non-reentrant locks are the same in Redis, and all show as `lock`. */
  readonly kind: 'lock' | 'read' | 'write' | 'semaphore' | 'simple';
  readonly holders: Holder[];
  /** The sum of the holders' counts. */
  readonly holdCount: number;
  /** Time left unless it is renewed. */
  readonly ttlMs: number;
  /** Places in the queue: one for each waiting task of a fair or read-write lock or a semaphore, else for each client. */
  readonly queued: number;
  /** Clients that listen for its release, however many tasks each has; `null` if the server will not say. */
  readonly waitingClients: number | null;
  /** The size of a semaphore. */
  readonly permits?: number;
}
