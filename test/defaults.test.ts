// A client's waitMs and maxHoldMs.
import { once } from 'node:events';
import { WaitQueues } from '../packages/core/src/waiting/wait-queues';
import { eventually, failsWith, scenesFor, sleep, staysPending } from './support/stage';

const scene = scenesFor(['ioredis']);

scene('waitMs ends every wait that has no limit of its own, and a try still does not wait', async (stage) => {
  const [rival, locks, patient] = [
    await stage.locks(),
    await stage.locks({ waitMs: 30 }),
    await stage.locks({ waitMs: 600_000 }),
  ];
  const semaphoreOf = (client) => client.getSemaphore('s', { permits: 1 });
  const hold = await rival.getLock('k').lock();
  await semaphoreOf(rival).acquire();
  await rival.getCountDownLatch('latch').trySetCount(1);
  await failsWith(locks.getLock('k').lock(), 'LOCK_TIMEOUT');
  await failsWith(
    locks.getMultiLock(['j', 'k']).withLock(() => {}, { leaseMs: 1000 }),
    'LOCK_TIMEOUT',
  );
  await failsWith(semaphoreOf(locks).acquire({ waitMs: undefined }), 'LOCK_TIMEOUT');
  await failsWith(locks.getCountDownLatch('latch').wait(), 'LOCK_TIMEOUT');
  expect([await patient.getLock('k').tryLock(), await patient.getLock('k').tryLock({ label: 'x' })]).toEqual([
    null,
    null,
  ]);

  const waiting = locks.getLock('k').lock({ waitMs: Infinity });
  expect(await staysPending(waiting, 150)).toBe(true);
  await hold.release();
  await waiting;
});

scene('maxHoldMs ends every hold that has no limit of its own', async (stage) => {
  const locks = await stage.locks({ maxHoldMs: 400 });
  const ticket = await (await (await stage.locks()).getLock('t').lock()).transfer({ leaseMs: 60_000 });
  const own = [
    await locks.getLock('a').lock({ maxHoldMs: Infinity }),
    await locks.getLock('b').lock({ leaseMs: 60_000 }),
  ];
  // A re-entry has the default, which must not shorten the hold around it.
  await locks.getLock('a').withLock(() => {});
  const limited = [await locks.getLock('c').lock(), await locks.getLock('d').tryLock(), await locks.adopt(ticket)];
  await eventually(() => limited.every((hold) => !hold.isValid), 5000);
  expect(own.map((hold) => hold.isValid)).toEqual([true, true]);
});

// V8 gives a copy that gains a property a new shape each time.
scene('the options of every call have the same properties in the same order', async (stage) => {
  const locks = await stage.locks();
  const waits = jest.spyOn(WaitQueues.prototype, 'wait');
  stage.onClose(() => waits.mockRestore());
  const { signal } = new AbortController();
  await locks.getLock('a').lock();
  await locks.getLock('b').tryLock({ signal, label: 'x', minHoldMs: 1 });
  await locks.getSimpleLock('c').lock({ id: 'x', leaseMs: 1000 });
  await locks.getSemaphore('d', { permits: 2 }).acquire({ permits: 2, maxHoldMs: 1000 });
  await locks.getMultiLock(['e', 'f']).lock({ waitMs: 1000 });
  await locks.adopt(await (await locks.getLock('g').lock()).transfer({ leaseMs: 1000 }));
  expect(new Set(waits.mock.calls.map(([{ options }]) => Object.keys(options).join())).size).toBe(1);
});

scene('a leader has neither limit', async (stage) => {
  const locks = await stage.locks({ waitMs: 10, maxHoldMs: 100 });
  const rival = await (await stage.locks()).getLock('k').lock();
  const terms = [];
  const leading = locks.getElection('k').lead(async ({ signal }) => {
    await Promise.race([once(signal, 'abort'), sleep(400)]);
    terms.push(signal.aborted);
  });
  expect(await staysPending(leading, 150)).toBe(true);
  await rival.release();
  await leading;
  expect(terms).toEqual([false]);
});

scene('a wrong default is refused at once', async (stage) => {
  await expect(stage.locks({ waitMs: -1 })).rejects.toThrow(/waitMs must be/);
  await expect(stage.locks({ maxHoldMs: 0 })).rejects.toThrow(/maxHoldMs must be/);
});
