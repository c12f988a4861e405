import { startReplica } from '../support/deployments';
import { KINDS } from '../support/kinds';
import { BOTH_CLIENTS, EVERY_CLIENT, eventually, failsWith, inParallel, sleep } from '../support/stage';
import { concurrentScene } from './failover/scenes';

const scenesFor = (clients) => (title, body) =>
  concurrentScene(title, clients, async (stage) => body(await stage.start()));
const scene = scenesFor(BOTH_CLIENTS);
const losingReply = async (link, call) => (await Promise.all([link.dropReply(), call()]))[1];
/** On a busy machine, opening a connection can outlast a short `commandTimeoutMs`. */
const untilConnected = (lock) => eventually(() => lock.isLocked().then(() => true));
const leftovers = async (stage) => (await stage.admin.keys('*')).filter((key) => !/_token|_receipt/.test(key));

scenesFor([...EVERY_CLIENT, 'GLIDE'])('a lost reply changes no count, at any step', async (stage) => {
  const via = await stage.link();
  const lock = (await stage.locks({ via })).getLock('k');
  await lock.withLock(() => {});
  const counts = [];
  for (const step of ['lock', 'lock', 'unlock', 'unlock']) {
    const dropped = via.dropReply();
    await lock[step]();
    await dropped;
    counts.push(...(await stage.admin.hvals('k')));
  }
  expect(counts).toEqual(['1', '2', '1']);
});

for (const hasReplica of [false, true]) {
  scene(`every kind takes and releases once${hasReplica ? ', with a replica' : ''}`, async (stage) => {
    if (hasReplica) await startReplica(stage, stage.target);
    const via = await stage.link();
    const locks = await stage.locks({ via });
    for (const { get } of Object.values(KINDS)) {
      await get(locks, 'k').withLock(() => {});
      const hold = await losingReply(via, () => get(locks, 'k').tryLock());
      await losingReply(via, () => hold.release());
      expect([hold.signal.aborted, await leftovers(stage)]).toEqual([false, []]);
    }
  });
}

scene('a slow reply to a release that shared its call with an attempt is no loss', async (stage) => {
  const via = await stage.link();
  const locks = await stage.locks({ via });
  await locks.getLock('k').isLocked();
  await locks.getLock('k').withLock(() => sleep(150));
  const hold = await locks.getLock('k').lock();
  via.replyDelayMs = 300;
  const [, next] = await Promise.all([hold.release(), locks.detach(() => locks.getLock('k').tryLock())]);
  expect([hold.signal.aborted, next.isValid]).toEqual([false, true]);
});

scene('a release that arrives late does not free the next holder', async (stage) => {
  const via = await stage.link();
  const locks = await stage.locks({ via });
  for (const { get } of Object.values(KINDS)) {
    await get(locks, 'k').withLock(() => {});
    const [hold, held] = [await get(locks, 'k').lock(), via.holdRequest()];
    await hold.release();
    await get(locks, 'k').withLock(async () => (await held)());
  }
  expect(await leftovers(stage)).toEqual([]);
});

scene('a forceUnlock that arrives again does not free the next holder', async (stage) => {
  const via = await stage.link();
  const lock = (await stage.locks({ via })).getLock('k');
  await lock.forceUnlock();
  await (await stage.locks()).getLock('k').lock();
  const held = via.holdRequest();
  expect(await lock.forceUnlock()).toBe(true);
  expect(await lock.withLock(async () => (await (await held)(), stage.admin.exists('k')))).toBe(1);
});

scene('a latch is set and counted down once', async (stage) => {
  const via = await stage.link();
  const latch = (await stage.locks({ via })).getCountDownLatch('k');
  await latch.getCount();
  expect(await losingReply(via, () => latch.trySetCount(3))).toBe(true);
  await losingReply(via, () => latch.countDown());
  const held = via.holdRequest();
  await latch.countDown();
  await (
    await held
  )();
  expect(await latch.getCount()).toBe(1);
});

scene('a grant that lands after its caller gave up is undone', async (stage) => {
  const via = await stage.link();
  const locks = await stage.locks({ via, commandTimeoutMs: 1000 });
  const lock = locks.getLock('k');
  await untilConnected(lock);
  await lock.withLock(() => {});
  via.replyDelayMs = 1300;
  await expect(lock.lock({ signal: AbortSignal.timeout(50) })).rejects.toMatchObject({ name: 'TimeoutError' });
  await stage.untilEmpty();
  await failsWith(lock.lock(), 'REDIS_UNAVAILABLE');
  await stage.untilEmpty();
});

scene('an outage is never "busy" and never a hang', async (stage) => {
  await (await stage.locks()).getLock('k').lock();
  const via = await stage.link();
  const lock = (await stage.locks({ via, commandTimeoutMs: 500 })).getLock('k');
  const patient = (await stage.locks({ via, commandTimeoutMs: 50_000 })).getLock('k');
  await untilConnected(lock);
  const waiting = inParallel(20, () => failsWith(lock.lock(), 'REDIS_UNAVAILABLE'));
  const limited = failsWith(patient.tryLock({ waitMs: 4000 }), 'REDIS_UNAVAILABLE');
  await stage.untilSubscribers('redisson_lock__channel:{k}', 2);
  via.isSilent = true;
  const calls = [lock.tryLock(), lock.tryLock({ waitMs: 1 }), lock.isLocked(), lock.forceUnlock()];
  await Promise.all([waiting, limited, ...calls.map((call) => failsWith(call, 'REDIS_UNAVAILABLE'))]);
});

scene('a release during an outage is finished later, and withLock keeps its result', async (stage) => {
  const via = await stage.link();
  const locks = await stage.locks({ via, commandTimeoutMs: 1000 });
  await untilConnected(locks.getLock('k'));
  await locks.getLock('bare').lock();
  expect(await locks.getLock('k').withLock(() => (via.isSilent = true))).toBe(true);
  await failsWith(locks.getLock('bare').unlock(), 'REDIS_UNAVAILABLE');
  via.cut();
  await stage.untilEmpty();
  expect(await stage.admin.dbsize()).toBe(0);
});

scene('renewal outlives cut connections and a flushed script cache', async (stage) => {
  const via = await stage.link();
  const hold = await (await stage.locks({ via, watchdogTimeoutMs: 2400 })).getLock('k').lock();
  await via.dropReply(/renew/);
  await stage.admin.script('FLUSH');
  await sleep(2500);
  expect([hold.isValid, await stage.admin.exists('k')]).toEqual([true, 1]);
});
