import { atMost } from '../base/clock';
import { dropLatestSpecimens } from '../base/shapes';
import type { Position } from '../ownership/frame';
import type { Watchdog } from '../leases/watchdog';
import type { Acquirer } from './acquirer';
import { holdsOf } from './single-hold';

/** How long shutdown waits for releases and undos that are under way, whatever its grace. */
const DRAIN_MS = 500;
/** The grace of a fixed lease that seems to have been left to run out. A callback may yet release it. */
const BRIEF_GRACE_MS = 1000;
/** How often shutdown looks whether the tasks that have fixed leases have finished. */
const LOOK_EVERY_MS = 100;

/** Gives a client's holders `graceMs` to finish, tells the rest to stop, and closes the store after their releases. */
export async function shutDown(
  { watchdog, localHolders }: Acquirer,
  graceMs: number,
  caller: Position,
  stopFollowingTasks: () => void,
): Promise<void> {
  const { clock, store } = watchdog;
  async function closeStore(): Promise<void> {
    // Not before, since a late `unlock()` must find its task's hold.
    stopFollowingTasks();
    await store.close();
    dropLatestSpecimens();
  }

  // Closing runs the application's listeners, and a second call from one of them must find this one under way.
  await (graceMs > 0 ? awaitHolders(watchdog, graceMs, caller) : undefined);
  const lateReleases = watchdog.close('its client was shut down');
  let isAnswering = false;
  const idle = Promise.resolve(store.idle?.()).then(() => (isAnswering = true));
  await atMost(clock, DRAIN_MS, idle);
  localHolders.close();
  // Calls to a silent store would keep the process alive, and only closing it ends them.
  if (!isAnswering || !watchdog.hasLeases) return closeStore();
  lateReleases.then(closeStore).catch(() => {});
}

async function awaitHolders(watchdog: Watchdog, graceMs: number, caller: Position): Promise<void> {
  const { clock } = watchdog;
  const deadline = clock.now() + graceMs;
  for (let ms = BRIEF_GRACE_MS; clock.now() < deadline; ms = LOOK_EVERY_MS) {
    await atMost(clock, Math.min(ms, deadline - clock.now()), watchdog.drained());
    if (watchdog.every((lease) => holdsOf(lease).every((hold) => hold.isOutOfUse(caller)))) return;
  }
}
