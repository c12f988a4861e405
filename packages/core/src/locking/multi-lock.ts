import { atMost, backoff, type Clock } from '../base/clock';
import { RedisUnavailableError } from '../base/errors';
import type { CheckedOptions } from '../base/options';
import type { LockRef } from '../store/lock-store';
import { GIVE_UP_MS } from '../waiting/waiter';
import type { SingleHold } from './single-hold';

const MOST_SPENT_ROUNDS = 3;

type AcquireOne = (lock: LockRef, options: CheckedOptions) => Promise<SingleHold | null>;

/**
 * Takes all of `locks`, which are sorted, or none. While it holds some, it waits only for later ones, so
 * multi-locks cannot deadlock each other. It also waits only for a while, then lets go of all and starts again with
 * the one that was busy, so it cannot deadlock with a task that nests plain locks either.
 */
export async function acquireAll(
  acquire: AcquireOne,
  clock: Clock,
  locks: readonly LockRef[],
  options: CheckedOptions,
) {
  const deadline = clock.now() + options.waitMs;
  let first = 0;
  let spentRounds = 0;
  for (let round = 0; ; round++) {
    const patienceEndsAt = () => clock.now() + backoff(round, 500, (options.leaseMs ?? Infinity) / 2);
    const holds: SingleHold[] = [];
    let busy: number | undefined;
    let waitUntil = deadline;
    try {
      for (const index of [first, ...[...locks.keys()].filter((each) => each !== first)]) {
        const waitMs = index < first ? 0 : Math.max(0, waitUntil - clock.now());
        const hold = await acquire(locks[index] as LockRef, { ...options, waitMs });
        if (!hold) {
          busy = index;
          break;
        }
        holds[index] = hold;
        if (index === first) waitUntil = Math.min(deadline, patienceEndsAt());
      }
      if (busy === undefined && holds.every((hold) => hold.isValid)) return holds.splice(0);
    } finally {
      if (holds.length > 0) await atMost(clock, GIVE_UP_MS, Promise.allSettled(holds.map((hold) => hold.release())));
    }
    if (busy !== undefined && clock.now() >= deadline) return null;
    if (busy === undefined && ++spentRounds === MOST_SPENT_ROUNDS) {
      const problem = 'it was lost before the other locks could be taken. Use a longer lease.';
      throw new RedisUnavailableError(locks[first]?.name ?? '', problem);
    }
    first = busy ?? first;
  }
}
