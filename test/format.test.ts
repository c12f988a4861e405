// Format 1, written out by hand. Every release must read it, so these keys change only along with a migration.
import { scenesFor } from './support/stage';

const scene = scenesFor(['ioredis']);
const CLIENT = 'web-1/4182/V1StGXR8_Z5jdHi6B-myT';

async function store(stage, commands) {
  const [seconds] = await stage.admin.time();
  const withTimes = commands((Number(seconds) + 60) * 1000);
  await stage.admin.multi([...withTimes, ...withTimes.map(([, key]) => ['pexpire', key, 60_000])]).exec();
  return stage.locks();
}

scene('a lock, its queue and its fencing counter', async (stage) => {
  const locks = await store(stage, (inAMinute) => [
    ['hset', 'k', `${CLIENT}:7`, 2],
    ['zadd', 'k:relatch_writers:{k}', 1, `${CLIENT}:8`],
    ['zadd', 'k:relatch_places:{k}', inAMinute, `${CLIENT}:8`],
    ['set', 'redisson_lock_token:{k}', '8000000000000000'],
  ]);
  const holders = [{ host: 'web-1', pid: 4182, count: 2 }];
  expect(await locks.getLock('k').inspect()).toMatchObject({ holders, queued: 1 });
  await stage.admin.del('k');
  expect(await locks.getFairLock('k').tryLock()).toBeNull();
  expect((await locks.getFencedLock('k').lock()).token).toBe(8_000_000_000_000_001);
});

scene('a read-write lock, its leases and a waiting reader', async (stage) => {
  const locks = await store(stage, (inAMinute) => [
    ['hset', 'k', 'mode', 'write', `${CLIENT}:7:write`, 1, `${CLIENT}:8`, 1],
    ['zadd', 'k:relatch_leases:{k}', 1, `${CLIENT}:7:write`, inAMinute, `${CLIENT}:8`],
    ['zadd', 'k:relatch_readers:{k}', 1, `${CLIENT}:9`],
    ['zadd', 'k:relatch_places:{k}', inAMinute, `${CLIENT}:9`],
  ]);
  const pair = locks.getReadWriteLock('k');
  expect([await pair.writeLock().isLocked(), await pair.readLock().isLocked()]).toEqual([false, true]);
  await pair.readLock().forceUnlock();
  expect(await pair.writeLock().tryLock()).toBeNull();
});

scene('a semaphore, a simple lock and a latch', async (stage) => {
  const locks = await store(stage, (inAMinute) => [
    ['hset', 's', 'mode', 'semaphore', 'permits', 5, 'taken', 3, `${CLIENT}:7`, 2, `${CLIENT}:8`, 1],
    ['zadd', 's:relatch_leases:{s}', inAMinute, `${CLIENT}:7`, 1, `${CLIENT}:8`],
    ['set', 'id', 'user-7'],
    ['set', 'id:relatch_owner:{id}', 'V1StGXR8_Z5jdHi6B-myT'],
    ['set', 'latch', 4],
  ]);
  expect(await locks.getSemaphore('s', { permits: 5 }).availablePermits()).toBe(3);
  expect(await locks.getSimpleLock('id').unlock({ id: 'user-7' })).toBe(true);
  expect([await stage.admin.keys('id*'), await locks.getCountDownLatch('latch').getCount()]).toEqual([[], 4]);
});
