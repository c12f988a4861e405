import { backoff, type Clock } from '../base/clock';
import { RedisUnavailableError } from '../base/errors';
import { topics } from '../base/events';
import type { CheckedOptions } from '../base/options';
import { promised } from '../base/receiver';
import type { Position } from '../ownership/frame';
import type { LockIdentity } from '../ownership/lookup';
import { mayAskAlone } from '../store/failures';
import { type LockRef, MOST_IN_GROUP } from '../store/lock-store';
import { restOf } from '../waiting/limits';
import type { Acquirer } from './acquirer';
import { MultiHold } from './multi-hold';
import { type AcquireOne, Round } from './multi-round';
import type { SingleHold } from './single-hold';

const MOST_SPENT_ROUNDS = 3;
/** A longer wait is more likely to be for one long hold than for a queue, and says little about the next. */
const LONGEST_QUEUE_MS = 5000;

/** Takes `locks`, which are sorted, as a group if it can, and else in rounds. Resolves with `null` if one stays busy. */
export async function acquireMulti(
  acquirer: Acquirer,
  identity: LockIdentity,
  locks: readonly LockRef[],
  options: CheckedOptions,
  caller: Position,
): Promise<MultiHold | null> {
  const { clock, queues } = acquirer;
  // A master that is down must not hold up a call that does not need it yet.
  const mayTryAll =
    isWorthTryingAll(locks, options) &&
    !acquirer.isInDemand(locks[0] as LockRef) &&
    queues.store.shareMaster?.(locks) === true;
  const since = clock.now();
  const grouped = mayTryAll ? acquirer.tryGroup(identity, locks, options, caller) : undefined;
  const whole = grouped && (await grouped.catch(unlessFinal));
  if (whole) return whole;
  const acquire: AcquireOne = (lock, own) => promised((outcome) => acquirer.acquire(lock, own, caller, outcome));
  const rest = { ...restOf(options, since, clock), isTentative: true };
  const result = await acquireInRounds(acquire, clock, locks, rest, mayTryAll && !grouped);
  if (Array.isArray(result)) return new MultiHold(identity, result);
  topics.waitEnded.publish({ name: result.name, kind: result.kind, waitedMs: clock.now() - since, outcome: 'busy' });
  return null;
}

/**
 * Takes all of `locks`, which are sorted, or none. While it holds some, it waits only for later ones, so
 * multi-locks cannot deadlock each other. It also waits only for a while, then lets go of all and starts again with
 * the one that was busy, so it cannot deadlock with a task that nests plain locks either. At the deadline, it resolves
 * with the lock that is busy.
 */
export async function acquireInRounds(
  acquire: AcquireOne,
  clock: Clock,
  locks: readonly LockRef[],
  options: CheckedOptions,
  mayTryAll: boolean,
): Promise<SingleHold[] | LockRef> {
  const deadline = clock.now() + options.waitMs;
  let first = 0;
  let spentRounds = 0;
  let queueMs = 0;
  for (let number = 0; ; number++) {
    const round = new Round(acquire, clock, locks, options);
    let busy: number | undefined;
    try {
      if (number === 0 && mayTryAll) await round.tryAll();
      // A round that gives up loses its places, so it allows for a queue twice as long as the last that it went through.
      busy = await round.run(first, deadline, Math.max(backoff(number, 500, Infinity), 2 * queueMs));
      queueMs = Math.min(LONGEST_QUEUE_MS, round.firstWaitMs);
      if (busy === undefined && round.isValid) return round.handOver();
    } finally {
      round.stopRestarting();
      await round.release();
    }
    if (busy !== undefined && clock.now() >= deadline) return locks[busy] as LockRef;
    if (busy === undefined && ++spentRounds === MOST_SPENT_ROUNDS) {
      const problem = 'it was lost before the other locks could be taken. Use a longer lease.';
      throw new RedisUnavailableError(locks[first]?.name ?? '', problem);
    }
    first = busy ?? first;
  }
}

/**
 * Whether to ask for all the locks in one round trip. With many names, one that is busy would waste too many grants.
 * With little time, two rivals that each got some of the locks would both fail.
 */
function isWorthTryingAll(locks: readonly LockRef[], { waitMs }: CheckedOptions): boolean {
  return locks.length <= MOST_IN_GROUP && waitMs >= 100;
}

function unlessFinal(error: unknown): null {
  if (mayAskAlone(error)) return null;
  throw error;
}
