import { type Address, channelName } from '../redis/keys';
import type { Operation } from '../redis/script';
import type { Discipline, Target } from '../waiting/bid';

/** The kinds of lock, as events name them. A multi-lock reports each of its members as a `lock`. */
export type KindName =
  'lock' | 'fenced' | 'fair' | 'non-reentrant' | 'simple' | 'read' | 'write' | 'semaphore' | 'latch';

/** A name on one client. */
export interface Site extends Address {
  readonly isSharded: () => boolean;
}

/** What every target derives from its site. */
export abstract class Located implements Target {
  readonly name: string;
  readonly key: string;
  protected readonly isSharded: () => boolean;
  abstract readonly label: KindName;
  abstract readonly family: string;
  abstract readonly discipline: Discipline;
  protected abstract readonly channelPrefix: string;

  constructor({ name, key, isSharded }: Site) {
    this.name = name;
    this.key = key;
    this.isSharded = isSharded;
  }

  get channel(): string {
    return channelName(this.channelPrefix, this.key, this.isSharded());
  }
}

/**
 * A kind of lock is its keys and scripts. Waiting, renewal and ownership are the same for all.
 *
 * A field names one outermost hold and is never used for another, so repeating an operation changes nothing.
 */
export interface Kind extends Target {
  /**
   * What happens when the holder asks again: it re-enters, taking `turns` with its siblings or `shared` with them;
   * it is `refused`; or it is treated like anybody else (`none`).
   */
  readonly reentry: 'turns' | 'shared' | 'refused' | 'none';
  /** The family of a read-write lock's other side. */
  readonly otherSide?: string;
  /** Result: 1, `{ 'granted', token }` or `{ 'busy', retry_ms, topic }`. */
  acquire(field: string, leaseMs: number, willWait: boolean, writer: string): Operation;
  /** Sets the count and lengthens the lease, each only if above 0. It never creates. Result: 1 or `{ 'gone' }`. */
  keep(field: string, count: number, leaseMs: number): Operation;
  /** Removes the field and its place in the queue. Result: how many clients were told, or `{ 'gone' }`. */
  release(field: string, quietly: boolean): Operation;
  /** Removes every holder. Result: 1 if there was one, else 0. */
  force(receiptKey: string): Operation;
  /** Issues a token for a field that is held. Result: `{ 'granted', token }` or `{ 'gone' }`. */
  fence?(field: string): Operation;
  /** For a kind whose fields are not plain `<client id>:<number>`. */
  fieldFrom?(plain: string): string;
  idOf?(field: string): string;
}

/** A kind that has `isLocked` and `remainTimeToLive`. */
export interface LockKind extends Kind {
  /** Result: the milliseconds left, or -2 if nobody holds it. */
  timeToLive(): Operation;
}

export const LOCK_CHANNEL = 'redisson_lock__channel:';
