import { AFTER_EXIT_MS } from '../leases/timing';
import type { Watchdog } from '../leases/watchdog';
import { memberId, type Tenure } from '../store/holder-ids';
import type { LockRef, Move } from '../store/lock-store';
import type { WaitQueues } from '../waiting/wait-queues';

/** About as many as the thread can cut while the exit waits for it. The rest lapse by themselves. */
const MOST_CUTS = 10_000;

/** What the exit of the process makes of a client's renewed leases, and of grants that are still on their way to it. */
export function cutLeases(watchdog: Watchdog, queues: WaitQueues): { lock: LockRef; move: Move }[] {
  const cuts: { lock: LockRef; move: Move }[] = [];
  const add = (lock: LockRef, from: string, leaseMs: number | undefined, tenure?: Tenure) => {
    // Under another id, so that a renewal which is still on its way cannot lengthen it.
    if (leaseMs) cuts.push({ lock, move: { from, to: watchdog.ids.successorOf(lock, from, tenure), leaseMs } });
  };
  const now = watchdog.clock.now();
  for (const lease of watchdog.unreleased()) {
    const tenure = { heldMs: now - lease.since, isKept: lease.keptUntil > now };
    if (cuts.length < MOST_CUTS) add(lease.lock, lease.holderId, lease.cutShort(), tenure);
  }
  for (const { lock, holderId } of [...queues.all(), ...watchdog.unreleasedGroups()]) {
    if (cuts.length >= MOST_CUTS || !holderId) continue;
    if (!lock.members) add(lock, holderId, AFTER_EXIT_MS);
    lock.members?.forEach((member, index) => add(member, memberId(holderId, index), AFTER_EXIT_MS));
  }
  return cuts;
}
