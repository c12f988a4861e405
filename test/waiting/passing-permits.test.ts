// Passing permits among one client's tasks.
import { systemClock } from '../../packages/core/src/base/clock';
import { SLICE_MS } from '../../packages/core/src/leases/releaser';
import { untilListening, untilQueued } from '../support/queue';
import { countCalls, eventually, inParallel, Room, scenesFor, staysPending } from '../support/stage';

const scene = scenesFor(['ioredis']);

/** Its slices end only when the test moves its clock, or after `leastTimerMs`. */
async function stillClient(stage, leastTimerMs = 60_000) {
  const setTimer = (ms, fire) => systemClock.setTimer(Math.max(ms, leastTimerMs), fire);
  const clock = { time: systemClock.now(), now: () => clock.time, setTimer };
  return { clock, locks: await stage.timedLocks({ clock }) };
}

const semaphoreOf = (locks, permits = 2) => locks.getSemaphore('k', { permits });

scene('goes in order with no round trip, and leaves nothing behind', async (stage) => {
  const semaphore = semaphoreOf((await stillClient(stage)).locks);
  const first = await semaphore.acquire({ permits: 2 });
  const [room, asked, entered] = [new Room(), [], []];
  const turns = inParallel(4, async () => {
    while (asked.length < 100) {
      const number = asked.push(0);
      await semaphore.withPermit(() => (entered.push(number), room.visit()));
    }
  });
  await untilListening(stage, 4);
  const sent = await stage.record();
  await first.release();
  await turns;
  expect([room.most, entered]).toEqual([2, entered.toSorted((a, b) => a - b)]);
  // Without passing, each of the turns would ask.
  expect(countCalls(await sent(), 'acquire')).toBeLessThan(50);
  await stage.untilEmpty();
});

scene("ends with the slice, and then another client's larger request has its turn", async (stage) => {
  const { clock, locks } = await stillClient(stage);
  const semaphore = semaphoreOf(locks);
  const hold = await semaphore.acquire();
  const large = semaphoreOf(await stage.locks()).acquire({ permits: 2 });
  await untilListening(stage, 1);
  const [second, third] = [semaphore.acquire(), semaphore.acquire()];
  await untilListening(stage, 3);
  await hold.release();
  const passed = await second;
  await staysPending(large);
  clock.time += SLICE_MS;
  await passed.release();
  const whole = await large;
  await staysPending(third);
  await whole.release();
  await (await third).release();
  await stage.untilEmpty();
});

for (const [what, size, permits] of [
  ['more permits', 2, 2],
  ['a smaller size', 1, 1],
]) {
  scene(`gives nothing to a request for ${what}`, async (stage) => {
    const { locks } = await stillClient(stage);
    const holds = await inParallel(2, () => semaphoreOf(locks).acquire());
    const waiting = semaphoreOf(locks, size).acquire({ permits });
    await untilListening(stage, 1);
    await holds[0].release();
    await staysPending(waiting);
    await holds[1].release();
    await waiting;
  });
}

scene('gives back what the queue had granted to the waiter meanwhile', async (stage) => {
  const semaphore = semaphoreOf((await stillClient(stage)).locks);
  const hold = await semaphore.acquire();
  const other = await semaphoreOf(await stage.locks()).acquire();
  const waiting = semaphore.acquire();
  await untilListening(stage, 1);
  await Promise.all([other.release(), new Promise(setImmediate).then(() => hold.release()), waiting]);
  await eventually(async () => (await semaphore.availablePermits()) === 1);
});

scene('a waiter that arrives meanwhile takes a place when the slice ends, though nobody releases', async (stage) => {
  const semaphore = semaphoreOf((await stillClient(stage, 0)).locks, 1);
  const hold = await semaphore.acquire();
  const waits = [semaphore.acquire(), semaphore.acquire()];
  await untilListening(stage, 2);
  void hold.release();
  waits.push(semaphore.acquire());
  const passed = await waits[0];
  await semaphore.availablePermits();
  await untilQueued(stage, 2);
  await passed.release();
  for (const waiting of waits.slice(1)) await (await waiting).release();
});

scene('does not begin while permits are plentiful, so nobody is held back', async (stage) => {
  const semaphore = semaphoreOf((await stillClient(stage)).locks, 10);
  const hold = await semaphore.acquire();
  const waits = [semaphore.acquire(), semaphore.acquire()];
  void hold.release();
  await Promise.all([...waits, semaphore.acquire()]);
  expect(await semaphore.availablePermits()).toBe(7);
});
