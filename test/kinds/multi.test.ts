import { aborted, eventually, failsWith, inParallel, Room, scenesFor } from '../support/stage';

const scene = scenesFor(['ioredis']);

scene('cannot deadlock with other orders, nor with nested plain locks', async (stage) => {
  const [one, other] = await inParallel(2, () => stage.locks());
  const room = new Room();
  const tasks = [
    () => one.getMultiLock(['a', 'b', 'c', 'a']).withLock(room.visit),
    () => other.getMultiLock(new Set(['c', 'b'])).withLock(room.visit),
    () => one.getMultiLock(['b', 'a']).withLock(room.visit),
  ];
  await inParallel(45, (index) => tasks[index % 3]());
  await other.getLock('b').withLock(async () => {
    const multi = tasks[0]();
    await eventually(() => stage.admin.exists('a'));
    await other.getLock('a').withLock(room.visit);
    tasks.push(multi);
  });
  await tasks[3];
  expect([room.most, await stage.admin.dbsize()]).toEqual([1, 0]);
});

scene('keeps nothing after a timeout or an abort', async (stage) => {
  await (await stage.locks()).getLock('b').lock();
  const multi = (await stage.locks()).getMultiLock(['a', 'b', 'c']);
  await failsWith(multi.lock({ waitMs: 100 }), 'LOCK_TIMEOUT');
  await expect(multi.lock({ signal: AbortSignal.timeout(100) })).rejects.toMatchObject({ name: 'TimeoutError' });
  await eventually(async () => (await stage.admin.dbsize()) === 1);
});

scene("a refusal leaves the task's own hold on a member alone", async (stage) => {
  await (await stage.locks()).getLock('b').lock();
  const locks = await stage.locks();
  await locks.getLock('a').lock();
  expect(await locks.getMultiLock(['a', 'b']).tryLock()).toBeNull();
  await locks.getLock('a').unlock();
  expect(await stage.admin.keys('*')).toEqual(['b']);
});

scene('its holder re-enters each member, and losing one loses it', async (stage) => {
  const locks = await stage.locks({ watchdogTimeoutMs: 1500 });
  const hold = await locks.getMultiLock(['a', 'b']).lock();
  expect(await locks.getLock('b').withLock(() => stage.admin.hvals('b'))).toEqual(['2']);
  await stage.admin.del('a');
  expect((await aborted(hold.signal)).lockName).toBe('a');
  await failsWith(locks.getMultiLock(['b', 'a']).unlock(), 'LOCK_LOST');
  expect(await stage.admin.dbsize()).toBe(0);
});
