import { startCluster } from '../../support/deployments';
import { KINDS } from '../../support/kinds';
import * as queue from '../../support/queue';
import { serverVersion } from '../../support/server';
import { BOTH_CLIENTS, EVERY_CLIENT, eventually, inParallel, Room, sleep } from '../../support/stage';
import { concurrentScene } from './scenes';

const CHANNEL = 'redisson_lock__channel:{k}';

function scene(title, options, body, clients = BOTH_CLIENTS) {
  concurrentScene(title, clients, async (stage) => body(stage, (stage.target = await startCluster(stage, options))));
}

const hasShardedPubSub = serverVersion() >= 7;

/** Without sharded pub/sub a message reaches every node, so a subscriber may be on any. */
function untilListening(cluster, master) {
  const [nodes, question] = hasShardedPubSub ? [[master], 'SHARDNUMSUB'] : [cluster.nodes, 'NUMSUB'];
  return eventually(async () => {
    const counts = await Promise.all(nodes.map(({ admin }) => admin.pubsub(question, CHANNEL)));
    return counts.some(([, count]) => count === 1);
  });
}

scene('every kind works under any name', {}, async (stage) => {
  const clients = [await stage.locks(), await stage.locks()];
  for (const name of ['{a}b', 'a{}b', 'a{b', 'a}b', '}{', '{}{a}', '订单 7']) {
    for (const { get, rival = get } of Object.values(KINDS)) {
      const room = new Room();
      await inParallel(3, (index) => rival(clients[index % 2], name).withLock(room.visit));
      expect([room.most, await get(clients[0], name).forceUnlock()]).toEqual([1, false]);
    }
    const latch = clients[0].getCountDownLatch(name);
    await latch.trySetCount(1);
    await Promise.all([latch.wait(), latch.countDown()]);
  }
});

scene('an unlock is broadcast only by a server without sharded pub/sub', {}, async (stage, cluster) => {
  const { admin } = await cluster.masterOf('k');
  await (await stage.locks()).getLock('k').withLock(() => {});
  const statistics = await admin.info('commandstats');
  expect([/cmdstat_spublish/.test(statistics), /cmdstat_publish/.test(statistics)]).toEqual([
    hasShardedPubSub,
    !hasShardedPubSub,
  ]);
});

for (const replicas of [0, 1]) {
  const title = `a slot moves under a holder and a waiter, with ${replicas} replicas`;
  const body = async (stage, cluster) => {
    const leaseMs = 6000;
    const locks = await stage.locks({ watchdogTimeoutMs: leaseMs });
    const hold = await locks.getLock('k').lock();
    const waiting = (await stage.locks()).getLock('k').withLock(() => hold.isValid);
    await untilListening(cluster, await cluster.masterOf('k'));

    const move = await cluster.beginMove('k');
    await move.moveKeys();
    await Promise.all([sleep(leaseMs + 100), inParallel(4, () => locks.getLock('{k}neighbour').withLock(() => {}))]);
    await move.finish();
    await untilListening(cluster, move.target);
    expect(await locks.getLock('k').getHoldCount()).toBe(1);
    await hold.release();
    expect(await waiting).toBe(false);
  };
  scene(title, { replicas }, body, replicas === 0 ? EVERY_CLIENT : BOTH_CLIENTS);
}

scene(
  'a place that a moving slot has left in the queue keeps the lock for seconds at most',
  {},
  async (stage, cluster) => {
    const first = await (await stage.locks()).getSimpleLock('k').lock();
    const lock = (await stage.locks()).getSimpleLock('k');
    const waiting = lock.lock();
    // A waiter subscribes before it has a place, and can get none once the slot is moving.
    await queue.untilListening(await cluster.masterOf('k'), 1);
    const move = await cluster.beginMove('k');
    await first.release();
    const second = await waiting;
    await queue.persist(move.source);
    await move.finish();
    const third = lock.lock({ waitMs: 10_000 });
    const [leftBehind] = await queue.untilListening(move.target, 2);
    await queue.setLastAsked(move.target, leftBehind, -1000);
    await second.release();
    await (await third).release();
  },
);

scene('a holder follows its slot to the only other master', { masters: 2, replicas: 1 }, async (stage, cluster) => {
  const lock = (await stage.locks()).getLock('k');
  await lock.lock();
  await (await cluster.beginMove('k')).finish();
  expect(await lock.getHoldCount()).toBe(1);
});

// node-redis connects to every node again if it is closed while it reads the slots.
scene(
  'a process ends if its Redis client is closed while the library has it read the slots',
  {},
  async (stage, cluster) => {
    const child = stage.program(`
      await locks.getLock('k').isLocked();
      const { prototype } = require('node:net').Socket;
      const { write } = prototype;
      prototype.write = function (data, ...rest) {
        if (String(data).includes('SLOTS')) queueMicrotask(() => redis.isOpen && disconnect(redis));
        return write.call(this, data, ...rest);
      };
      console.log('ready');
      while (redis.isOpen) await locks.getLock('k').isLocked().catch(() => {}).then(() => sleep(20));`);
    await eventually(() => child.output, 60_000);
    await (await cluster.beginMove('k')).finish();
    await eventually(() => child.exitCode === 0);
  },
  EVERY_CLIENT.filter((client) => client.startsWith('node-redis')),
);
