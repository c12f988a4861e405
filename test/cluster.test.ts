import { roleOf, startCluster, untilReplicated } from './support/deployments';
import { KINDS } from './support/kinds';
import { bareScene, BOTH_CLIENTS, EVERY_CLIENT, eventually, inParallel, Room, sleep } from './support/stage';

const CHANNEL = 'redisson_lock__channel:{k}';

function scene(title, options, body, clients = BOTH_CLIENTS) {
  for (const client of clients) {
    bareScene(title, client, async (stage) => body(stage, (stage.target = await startCluster(stage, options))));
  }
}

const untilListening = (node) => eventually(async () => (await node.admin.pubsub('SHARDNUMSUB', CHANNEL))[1] === 1);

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

scene('an unlock is not broadcast', {}, async (stage, cluster) => {
  const { admin } = await cluster.masterOf('k');
  await (await stage.locks()).getLock('k').withLock(() => {});
  const statistics = await admin.info('commandstats');
  expect([/cmdstat_spublish/.test(statistics), /cmdstat_publish/.test(statistics)]).toEqual([true, false]);
});

for (const replicas of [0, 1]) {
  const title = `a slot moves under a holder and a waiter, with ${replicas} replicas`;
  const body = async (stage, cluster) => {
    const locks = await stage.locks({ watchdogTimeoutMs: 2100 });
    const hold = await locks.getLock('k').lock();
    const waiting = (await stage.locks()).getLock('k').withLock(() => hold.isValid);
    await untilListening(await cluster.masterOf('k'));

    const move = await cluster.beginMove('k');
    await move.moveKeys();
    await Promise.all([sleep(2200), inParallel(4, () => locks.getLock('{k}neighbour').withLock(() => {}))]);
    await move.finish();
    await untilListening(move.target);
    expect(await locks.getLock('k').getHoldCount()).toBe(1);
    await hold.release();
    expect(await waiting).toBe(false);
  };
  scene(title, { replicas }, body, replicas === 0 ? EVERY_CLIENT : BOTH_CLIENTS);
}

const FAILOVERS = {
  crashes: (master) => master.stop(),
  hangs: (master) => master.pause(),
  'hands over': (_master, replica) => replica.admin.cluster('FAILOVER'),
};

for (const [what, cause] of Object.entries(FAILOVERS)) {
  scene(`a holder keeps its lock when the master ${what}`, { replicas: 1 }, async (stage, cluster) => {
    const master = await cluster.masterOf('k');
    const replica = await cluster.replicaOf(master);
    await untilReplicated(master);
    const [owner, other] = await inParallel(2, () => stage.locks({ commandTimeoutMs: 3000 }));
    const first = await owner.getFencedLock('k').lock();
    expect(await other.getLock('k').tryLock()).toBeNull();

    await cause(master, replica);
    await eventually(async () => (await other.getLock('k').tryLock()) === null, 25_000);
    await eventually(async () => (await owner.getLock('k').getHoldCount()) === 1);
    await first.release();
    expect(await other.getFencedLock('k').withLock(({ token }) => token)).toBeGreaterThan(first.token);
  });
}

scene('a client that reconnects to a demoted master finds the new one', { replicas: 1 }, async (stage, cluster) => {
  const master = await cluster.masterOf('k');
  const lock = (await stage.locks()).getLock('k');
  await lock.withLock(() => {});
  await (await cluster.replicaOf(master)).admin.cluster('FAILOVER');
  await eventually(async () => (await roleOf(master)) === 'slave');
  await master.admin.client('KILL', 'TYPE', 'normal');
  expect(await lock.withLock(() => 'entered')).toBe('entered');
});
