// The one seam between locking and Redis. Nothing above it sees a key's layout, a script or a raw reply.
import type { LockError } from '../base/errors';
import type { KindName } from '../base/events';
import type { Transferred } from '../base/options';
import type { Receiver } from '../base/receiver';

/** Every method may be repeated by the store itself, and takes effect once. Failures are {@link LockError}s. */
export interface LockStore {
  /** Whether a held lock can vanish with no trace, so that holders should check often. */
  readonly mayLoseLocks: boolean;
  readonly waits: WaitStore;

  lockRef(name: string, kind: KindName, parameters?: LockParameters): LockRef;
  /** Begins one call's attempts on a lock. Nothing is sent until the first. */
  acquire(lock: LockRef, request: AcquireRequest): Acquisition;
  /**
   * Stores a `count` above 0, and lengthens the lease to a `leaseMs` above 0. It never creates or shortens. `isRoutine`
   * says that it is the watchdog's, with most of a lease to spare.
   */
  renew(lock: LockRef, holderId: string, count: number, leaseMs: number, isRoutine?: boolean): Promise<Renewed | Gone>;
  /** Issues a fencing token to a holder that took the lock without one. */
  fence(lock: LockRef, holderId: string): Promise<Pick<Granted, 'status' | 'token'> | Gone>;
  /** It grants the lock to whoever is next in the queue. If it rejects, it goes on trying until `leaseEndsAt`. */
  release(lock: LockRef, holderId: string, leaseEndsAt: number): Promise<Released | Gone>;
  /** Like `release`, but the queue is not served, since an attempt that skips it comes next. */
  releaseQuietly(lock: LockRef, holderId: string, leaseEndsAt: number): Promise<Released | Gone>;
  /** Tells the queue of a quiet release after all. If that fails, the next poll makes up for it. */
  announceRelease(lock: LockRef, holderId: string): void;
  /** Like `release`, but the lock stays taken for `ms`, and then lapses. */
  releaseAfter(lock: LockRef, holderId: string, leaseEndsAt: number, ms: number): Promise<Released | Gone>;
  /** Leaves the lock to a new holder id, for exactly `leaseMs`. If it rejects, it releases the lock. */
  transfer(lock: LockRef, holderId: string, leaseEndsAt: number, leaseMs: number): Promise<Granted | Gone>;
  /** Removes what would outlast a lease that has ended without a release, `afterMs` from now. */
  forget(lock: LockRef, holderId: string, afterMs: number): void;
  /** Removes every holder, or a latch. Resolves with whether there was any. */
  force(lock: LockRef): Promise<boolean>;
  /** `undefined` if this client gets no messages. */
  watch(lock: LockRef, onChange: () => void): Watch | undefined;
  /** Whether this client watches the lock, or did a moment ago. */
  isWatched(lock: LockRef): boolean;
  /** Whether one server has them all, as far as is known. */
  shareMaster(locks: readonly LockRef[]): boolean;

  /** A lock's milliseconds left or -2, a semaphore's free permits, or a latch's count. */
  measure(lock: LockRef): Promise<number>;
  /** Rejects with `KEY_CONFLICT` if the key holds another kind of lock, unless any will do. */
  inspect(lock: LockRef, isAnyKind?: boolean): Promise<LockInfo | null>;
  list(pattern: string): AsyncGenerator<LockInfo, void>;

  /** Resolves with `false` if a count is running. */
  setCount(latch: LockRef, count: number, ttlMs: number): Promise<boolean>;
  countDown(latch: LockRef): Promise<void>;

  /** Calls `listener` whenever the store may no longer have what it had. */
  onDoubt(listener: () => void): void;
  /** Says that many locks are held, so that it pays to prepare for renewing them together. */
  expectManyLocks(example: LockRef): void;
  /** Resolves when no caller is waiting for an answer. */
  idle(): Promise<void>;
  close(): Promise<void>;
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
  /** Whether it is sure to be renewed soon, and so can start with less. */
  readonly mayStartShort: boolean;
  /** The holder of the write lock under which a read lock is asked for. */
  readonly writerId?: string;
  readonly label?: string;
  /** With it, an attempt takes that holder's place, or rejects with `LOCK_LOST`. */
  readonly adopts?: Transferred;
}

/** One call's attempts on a lock, one at a time. */
export interface Acquisition {
  /**
   * With a `candidate`, it takes a place in the queue if the lock is busy, or keeps its client's places alive. Asking
   * again after a grant starts the lease afresh.
   */
  attempt(receiver: Receiver<Answer>, candidate?: Candidate): void;
  /** Undoes all that attempts did or may yet do. Returns a promise if there is a place to give up. Never rejects. */
  cancel(): Promise<unknown> | undefined;
  /** An error that says so, if the current attempt has had no answer for `ms`. */
  silenceOver(ms: number): LockError | undefined;
}

/** A waiter that wants a place in the queue. */
export interface Candidate {
  /** Whether its client gets the lock's messages. */
  readonly isListening: boolean;
  /** The ticket of a waiter whose place it takes over, or 0. */
  readonly inheritedTicket: number;
  /** Its client's turn is not over. It takes the lock if that is free, whoever is waiting, and else wants no place yet. */
  readonly skipsQueue: boolean;
  /** Its turn has come between two attempts. */
  onOffer(offer: Granted | Reserved): void;
}

export type Answer = Granted | Reserved | Busy;

export interface Granted {
  readonly status: 'granted';
  /** Names the holder in Redis. It is never asked for again after its release. */
  readonly holderId: string;
  /** The lease began no earlier than this. */
  readonly sentAt: number;
  /** Less than was asked for if the queue has pushed the grant. */
  readonly leaseMs: number;
  readonly token: number | undefined;
  /** Set above the store, if another task of this client has passed the lock on. */
  readonly sliceEndsAt?: number;
}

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
}

/** It reports that the lock may have become free, or that messages may have been missed. */
export interface Watch {
  /** Whether messages are being delivered. */
  readonly isLive: boolean;
  /** Subscribes if need be. Returns `isLive`. */
  listen(): boolean;
  stop(): void;
}

/** What the holders of exclusive locks are waiting for: at most one record for each lock's key. */
export interface WaitStore {
  /** Does nothing unless the record's holder has the lock, and has written no later version. */
  write(key: string, record: WaitRecord, ttlMs: number): Promise<void>;
  /** Removes that holder's record, unless it is later than `version`. */
  erase(key: string, holderId: string, version: number): Promise<void>;
  /** The record of whoever holds the lock now. */
  read(key: string): Promise<WaitRecord | undefined>;
  /** What to call the lock in a message. */
  nameOf(key: string): string;
}

export interface WaitRecord {
  readonly holderId: string;
  /** Rises with each write, which shows that the holder is alive and still waiting. */
  readonly version: number;
  readonly host: string;
  readonly pid: number;
  readonly waits: readonly RecordedWait[];
}

export interface RecordedWait {
  /** Unique in its process. */
  readonly id: number;
  /** Orders waits by age. */
  readonly since: number;
  /** The lock that it wants, and the id of the turns that it waits for in that lock, or `''`. */
  readonly key: string;
  readonly turn: string;
  /** The id of the turns that it holds up in the record's lock, or `''` for that lock itself. */
  readonly blocks: string;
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
  /** The locks that it has been waiting for, for a second or more. Only an exclusive holder of Relatch's says. */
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
