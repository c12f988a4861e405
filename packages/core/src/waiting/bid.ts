import type { KindName } from '../kinds/kind';
import type { Address } from '../redis/keys';
import type { Request } from '../redis/request';
import { verdictOf } from '../redis/script';

/**
 * How the waiters of one client line up.
 *
 * - `exclusive`: in process; when the first wins, the rest know that they cannot.
 * - `counted`: in process; when the first wins, there may be room for more.
 * - `together`: in process; when the first gets through, all do.
 * - `placed`: in Redis, where each has its own place.
 */
export type Discipline = 'exclusive' | 'counted' | 'together' | 'placed';

/** Something to wait for. */
export interface Target extends Address {
  readonly label: KindName;
  /** Targets of one family and key share a line. */
  readonly family: string;
  readonly discipline: Discipline;
  /** Where a change that may let a waiter in is announced. */
  readonly channel: string;
}

/** The answer "not yet". */
export class Busy {
  constructor(
    /** When the obstacle expires by itself. */
    readonly retryMs: number,
    /** The message that calls this waiter; `''` for Redisson's unlock messages. */
    readonly topic = '',
  ) {}

  /** Reads `{ 'busy', retry_ms, topic }`. */
  static from(result: unknown): Busy | undefined {
    if (verdictOf(result) !== 'busy') return undefined;
    const [, retryMs, topic] = result as [string, unknown, string?];
    return new Busy(Number(retryMs) < 0 ? Infinity : Number(retryMs), topic);
  }
}

/** One call's dealings with Redis while it waits. The acquire loop decides when; the bid knows how. */
export interface Bid<Prize> {
  readonly target: Target;
  attempt(): Request;
  /** Turns a reply into the prize, or `undefined` if only another attempt can tell. It may throw. */
  read(result: unknown): Prize | Busy | undefined;
  /** Undoes all that attempts did or may yet do. Returns a promise if that takes a trip to Redis. */
  withdraw(): Promise<void> | undefined;
}
