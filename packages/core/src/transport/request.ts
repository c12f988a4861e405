import type { LockError } from '../base/errors';
import type { Limiter } from '../base/limiter';
import { appended, EMPTY } from '../base/maps';
import type { QueueNode } from '../base/queue';
import { forward, type Receiver } from '../base/receiver';
import { isMidMigration, refusalError, Shortfall, shortfallError, silenceError } from './failures';
import type { DeliveryFacts, Script } from './script';
import type { Stopwatch } from './stopwatch';

const CANCELLED = new Error('The request was cancelled');

/** A request on its way to Redis, as the store sees it. */
export type Pending = Pick<
  Request,
  'isSettled' | 'wasResent' | 'wasRefused' | 'hasCopyInFlight' | 'onLateCopyEnd' | 'cancel' | 'silenceOver'
>;

/** One step on a lock or a group, and how far it has got. A subclass says what the step is. It must be safe to run twice, or late. */
export abstract class Request<Result = unknown> implements DeliveryFacts {
  abstract readonly script: Script;
  /** For error messages. */
  abstract readonly lockName: string;
  /** The lock's key, by which clusters and proxies route. */
  abstract readonly key: string;
  /** Whether it may give somebody a lock. None is sent just after a server has lost its data. */
  abstract readonly isGrant: boolean;
  /** Whether its write counts only once the replicas have it. */
  abstract readonly isDurable: boolean;
  /** Whether the process may end before it is answered. */
  abstract readonly isBackground: boolean;
  /** Throws unless `reply` is exactly one of its results. */
  abstract readonly decode: (reply: unknown, delivery: DeliveryFacts) => Result;

  /** How many locks it is about. If several, they are known to be on one server. */
  width = 1;
  /** Hears once. A failure is a {@link LockError}, unless the request was cancelled. */
  receiver!: Receiver<Result>;
  /** Whether the receiver has been told. */
  isSettled = false;
  /** Until this time it is sent again, whatever the refusal, even after the receiver has heard of a failure. */
  persistsUntil = -Infinity;
  sentAt = -Infinity;
  wasResent = false;
  /** Whether it has failed because Redis said no. */
  wasRefused = false;
  /** Why the latest copy did not count. */
  lastFailure: unknown;
  copiesInFlight = 0;
  stopwatch!: Stopwatch;
  /** The stopwatch's readings when it was started, and from which its silence counts. */
  startedAt = 0;
  silentSince = 0;
  /** The time that it has been given beyond `commandTimeoutMs`, once that has passed. */
  extraMs: number | undefined;
  /** Its entry among the requests that a caller is waiting for. */
  node: QueueNode<Request> | undefined;
  /** The limiter that it waits behind, or that has admitted it. */
  limiter!: Limiter<Request>;
  isAdmitted = false;
  #onLateCopyEnd: readonly (() => void)[] = EMPTY;

  /** Whether `reply` says that it wrote. */
  abstract hasWritten(reply: unknown): boolean;

  /** Whether a copy that has had no answer may yet reach the server. */
  get hasCopyInFlight(): boolean {
    return this.copiesInFlight > 0;
  }

  /** Calls `listener` each time such a copy is answered or given up, from when the request is settled. */
  onLateCopyEnd(listener: () => void): void {
    this.#onLateCopyEnd = appended(this.#onLateCopyEnd, listener);
  }

  /** Ends the resending, and fails it if it is still open. */
  cancel(): void {
    this.persistsUntil = -Infinity;
    this.fail(CANCELLED);
  }

  /** The wait behind a limiter counts only while the master answers none of the requests ahead. */
  get silentMs(): number {
    const since = Math.max(this.silentSince, this.isAdmitted ? 0 : this.limiter.advancedAt);
    return Math.max(0, this.stopwatch.elapsedMs - since);
  }

  /** An error that says so, if it is open and Redis has been silent about it for `ms` or longer. */
  silenceOver(ms: number): LockError | undefined {
    if (this.isSettled || this.silentMs < ms) return undefined;
    return silenceError(this.lockName, this.silentMs, this.lastFailure);
  }

  /** Comes before the outcome of the call that carried the copy. A stray copy is in flight until its reply settles. */
  endCopy({ wasResent, strayReply }: { wasResent: boolean; strayReply?: Promise<unknown> }): void {
    if (strayReply) return void strayReply.catch(() => {}).then(() => this.endCopy({ wasResent }));
    this.wasResent ||= wasResent;
    this.copiesInFlight--;
    if (this.isSettled) for (const listener of this.#onLateCopyEnd) listener();
  }

  isDurableWrite(result: unknown): boolean {
    return this.isDurable && !(result instanceof Error) && this.hasWritten(result);
  }

  /** `objection` says why a durable write does not count. A request that is left open is sent again. */
  takeResult(result: unknown, objection: Error | undefined): void {
    if (result instanceof Error) {
      if (isMidMigration(result.message)) this.lastFailure = result;
      else this.refuse(result);
    } else if (!objection || !this.isDurableWrite(result)) this.#succeed(result);
    else if (objection instanceof Shortfall) this.fail(shortfallError(this.lockName, objection));
    else this.lastFailure = objection;
  }

  refuse(failure: unknown): void {
    this.wasRefused = true;
    this.fail(refusalError(this.lockName, failure));
  }

  fail(error: Error): void {
    if (this.isSettled) return;
    this.isSettled = true;
    // Not at once, since it may fail inside the very call that sends it.
    forward(Promise.reject(error), this.receiver);
  }

  #succeed(reply: unknown): void {
    if (this.isSettled) return void (this.persistsUntil = -Infinity);
    let result: Result;
    try {
      result = this.decode(reply, this);
    } catch (failure) {
      return this.refuse(failure);
    }
    this.persistsUntil = -Infinity;
    this.isSettled = true;
    this.receiver.resolve(result);
  }
}
