import { systemClock } from '../../../packages/core/src/base/clock';
import { GIVE_UP_MS } from '../../../packages/core/src/waiting/waiter';
import { startReplica, untilReplicated } from '../../support/deployments';
import { KINDS } from '../../support/kinds';
import { aborted, BOTH_CLIENTS, eventually, failsWith, inParallel, staysPending } from '../../support/stage';
import { concurrentScene } from './scenes';

const scene = (title, body) => concurrentScene(title, BOTH_CLIENTS, async (stage) => body(await stage.start()));

scene('every kind is on the replica before it is handed out, or is undone', async (stage) => {
  const replica = await startReplica(stage, stage.target);
  const [locks, hasty] = [await stage.locks(), await stage.locks({ replicaTimeoutMs: 50 })];
  for (const { get } of Object.values(KINDS)) {
    expect(await get(locks, 'k').withLock(() => replica.admin.exists('k'))).toBe(1);
  }
  replica.link.isSilent = true;
  for (const [kind, { get }] of Object.entries(KINDS)) await failsWith(get(hasty, kind).tryLock(), 'NOT_REPLICATED');
  await eventually(async () => (await stage.admin.keys('*')).every((key) => key.startsWith('redisson_lock_token')));
  await failsWith(hasty.getCountDownLatch('latch').trySetCount(1), 'NOT_REPLICATED');
});

scene('a grant is undone before its call fails, since the process may then exit', async (stage) => {
  const replica = await startReplica(stage, stage.target);
  const via = await stage.link();
  // A loaded machine may need longer for the undo than a call waits for it.
  const clock = { ...systemClock, setTimer: (ms, fire) => systemClock.setTimer(ms === GIVE_UP_MS ? 5000 : ms, fire) };
  const lock = stage.adoptTimed(await stage.redis(via), { clock }, { replicaTimeoutMs: 100 }).getLock('k');
  replica.pause();
  const exit = () => (via.isSilent = true);
  await failsWith(lock.tryLock({ minHoldMs: 600_000 }).finally(exit), 'NOT_REPLICATED');
  expect(await stage.admin.exists('k')).toBe(0);
  via.cut();
  via.isSilent = false;
});

scene('a waiting call keeps trying, and ends in NOT_REPLICATED or succeeds', async (stage) => {
  const replica = await startReplica(stage, stage.target);
  const locks = await stage.locks({ replicaTimeoutMs: 100 });
  const lock = locks.getLock('k');
  replica.pause();
  // Each has a name of its own, since a call that meets another's unconfirmed grant finds the lock busy.
  await inParallel(3, (index) => failsWith(locks.getLock(`k${index}`).lock({ waitMs: 1500 }), 'NOT_REPLICATED'));
  const waiting = Promise.all([lock, locks.getMultiLock(['a', 'b'])].map((each) => each.withLock(() => 'entered')));
  expect(await staysPending(waiting, 400)).toBe(true);
  replica.resume();
  expect(await waiting).toEqual(['entered', 'entered']);
});

scene('a link so slow that connecting outlasts the patience of a short lease still gets locks', async (stage) => {
  await startReplica(stage, stage.target);
  const via = await stage.link();
  const locks = await stage.locks({ via, watchdogTimeoutMs: 3000, commandTimeoutMs: 30_000 });
  await locks.getLock('k').withLock(() => {});
  via.replyDelayMs = 300;
  via.cut();
  expect(await locks.getLock('k').withLock(() => 'entered', { leaseMs: 60_000 })).toBe('entered');
});

scene("a slow replica stalls neither the application's connection nor a release", async (stage) => {
  const replica = await startReplica(stage, stage.target);
  const redis = await stage.redis();
  const locks = stage.adopt(redis, { replicaTimeoutMs: 30_000, commandTimeoutMs: 4000 });
  const earlier = await locks.getLock('earlier').lock();
  replica.pause();
  const taking = locks.getLock('k').tryLock();
  await eventually(async () => /flags=b/.test(await stage.admin.client('LIST')));
  await earlier.release();
  expect([await redis.ping(), await staysPending(taking, 4200)]).toEqual(['PONG', true]);
  replica.resume();
  expect((await taking).isValid).toBe(true);
});

scene('many grants share one WAIT', async (stage) => {
  await startReplica(stage, stage.target);
  const locks = await stage.locks();
  await locks.getLock('k').lock();
  const sent = await stage.record();
  await inParallel(200, (index) => locks.getLock(`k${index}`).lock());
  const waits = (await sent()).filter(([name]) => name === 'wait');
  expect([waits.length > 0, waits.length < 5]).toEqual([true, true]);
});

scene('a grant that had to be sent with its source is not confirmed by an earlier WAIT', async (stage) => {
  const replica = await startReplica(stage, stage.target);
  const lock = (await stage.locks({ replicaTimeoutMs: 300 })).getLock('k');
  await lock.withLock(() => {}, { waitMs: 20_000 });
  await stage.admin.script('FLUSH');
  await untilReplicated(stage.target);
  replica.link.isSilent = true;
  await failsWith(lock.tryLock(), 'NOT_REPLICATED');
});

scene('a renewal that no replica has does not count', async (stage) => {
  const replica = await startReplica(stage, stage.target);
  const locks = await stage.locks({ watchdogTimeoutMs: 4500, replicaTimeoutMs: 200, replicas: 1 });
  const hold = await locks.getLock('k').lock();
  replica.link.isSilent = true;
  await eventually(async () => (await replica.admin.exists('k')) === 0);
  expect([hold.isValid, hold.signal.reason.cause.code]).toEqual([false, 'NOT_REPLICATED']);
});

scene("'auto' follows replicas as they come and go", async (stage) => {
  const lock = (await stage.locks({ replicaTimeoutMs: 50, watchdogTimeoutMs: 6000 })).getLock('k');
  await lock.withLock(() => {});
  const replica = await startReplica(stage, stage.target);
  replica.link.isSilent = true;
  await eventually(() =>
    lock.tryLock().then(
      (hold) => hold?.release(),
      (error) => error.code === 'NOT_REPLICATED',
    ),
  );
  await replica.stop();
  expect(await lock.withLock(() => 'entered')).toBe('entered');
});

scene('a number is required in full, and 0 asks for nothing', async (stage) => {
  const replica = await startReplica(stage, stage.target);
  const strict = await stage.locks({ replicas: 2, replicaTimeoutMs: 300 });
  await expect(strict.getLock('a').tryLock()).rejects.toThrow(/of 2 replicas confirmed/);
  replica.link.isSilent = true;
  const hold = await (await stage.locks({ replicas: 0, watchdogTimeoutMs: 1500 })).getLock('b').lock();
  await stage.admin.del('b');
  expect((await aborted(hold.signal)).message).toMatch(/deleted/);
});
