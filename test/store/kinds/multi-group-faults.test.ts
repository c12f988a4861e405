// Faults that meet a multi-lock which is taken in one step.
import { startReplica } from '../../support/deployments';
import { groupingClient, isGrouped } from '../../support/groups';
import { eventually, failsWith, scenesFor, sleep } from '../../support/stage';

const scene = scenesFor(['ioredis']);
const NAMES = ['a', 'b', 'c'];

/** Its first `acquire_all` stays in the network until `stray.land()`. Such a driver groups from the start. */
function clientWithStray(stage) {
  const stray = {};
  const driver = {
    topology: 'embedded',
    send({ words }) {
      const run = () => stage.admin.call(...words);
      if (stray.land || !words.includes('acquire_all') || words[0] !== 'evalsha') return run();
      return new Promise((resolve) => (stray.land = () => run().then((reply) => (resolve(reply), reply))));
    },
  };
  return [stage.adopt(driver, { maxBlockMs: 0, wakeUp: 'poll' }), stray];
}

scene('a stray copy that lands after an abort is undone', async (stage) => {
  const [[locks, stray], controller] = [clientWithStray(stage), new AbortController()];
  await locks.getLock('x').withLock(() => {});
  const locking = locks.getMultiLock(NAMES).lock({ signal: controller.signal });
  await eventually(() => stray.land);
  controller.abort(new Error('enough'));
  await expect(locking).rejects.toBe(controller.signal.reason);
  expect([await stray.land()].flat().at(-1)).toBe(1);
  await stage.untilEmpty();
});

for (const [how, heldMs] of Object.entries({ whole: 0, 'member by member': 600 })) {
  scene(`a stray copy that lands after the group was released ${how} is undone`, async (stage) => {
    let land;
    const withStray = (socket) => ({
      ...socket,
      send(words) {
        if (land || !words.includes('acquire_all') || !words.includes('a')) return socket.send(words);
        return new Promise((resolve) => (land = () => socket.send(words).then((reply) => (resolve(reply), reply))));
      },
    });
    const locks = await stage.timedLocks({}, { commandTimeoutMs: 3000 }, (driver) => {
      const open = driver.open.bind(driver);
      return Object.assign(driver, { open: (...args) => open(...args).then(withStray) });
    });
    await eventually(() => locks.getMultiLock(['x', 'y']).withLock(() => isGrouped(stage, 'x')));
    await locks.getMultiLock(NAMES).withLock(async () => {
      expect(await isGrouped(stage, 'a')).toBe(true);
      await sleep(heldMs);
    });
    expect([await land()].flat().at(-1)).toBe(1);
    await stage.untilEmpty();
  });
}

scene('a release that arrives late does not free the next holder', async (stage) => {
  const via = await stage.link();
  const multi = (await groupingClient(stage, { via })).getMultiLock(NAMES);
  let deliver;
  void via.holdRequest(/release_all/).then((held) => (deliver = held));
  // On a busy machine, the lease may be split by age before its release.
  await eventually(() => multi.withLock(() => {}).then(() => deliver));
  expect(await multi.withLock(() => deliver().then(() => stage.admin.exists(...NAMES)))).toBe(3);
  await stage.untilEmpty();
});

for (const ending of ['an abort', 'shutdown']) {
  scene(`${ending} undoes a grant that is on its way`, async (stage) => {
    const [via, controller] = [await stage.link(), new AbortController()];
    const locks = await groupingClient(stage, { via });
    via.replyDelayMs = 1000;
    const outcome = locks
      .getMultiLock(NAMES)
      .lock({ signal: controller.signal })
      .catch((error) => error.code);
    await eventually(() => isGrouped(stage, 'c'));
    via.replyDelayMs = 0;
    if (ending === 'shutdown') await locks.shutdown();
    else controller.abort({ code: 'ABORTED' });
    expect(await outcome).toBe(ending === 'shutdown' ? 'CLIENT_CLOSED' : 'ABORTED');
    await stage.untilEmpty();
  });
}

scene(
  'a grant that too few replicas confirm is undone',
  async (stage) => {
    const replica = await startReplica(stage, stage.target);
    const locks = await groupingClient(stage, { replicas: 1 });
    replica.link.isSilent = true;
    await failsWith(locks.getMultiLock(NAMES).lock({ waitMs: 100 }), 'NOT_REPLICATED');
    await stage.untilEmpty();
  },
  30_000,
);

scene('the witness of an evicted member keeps others out', async (stage) => {
  await stage.admin.config('SET', 'maxmemory', '1gb');
  await stage.admin.config('SET', 'maxmemory-policy', 'volatile-lru');
  const [one, other] = [await groupingClient(stage), await groupingClient(stage)];
  const hold = await one.getMultiLock(NAMES).lock();
  await stage.admin.del('b');
  expect(await other.getMultiLock(['b', 'd']).tryLock({ waitMs: 100 })).toBeNull();
  await failsWith(hold.release(), 'LOCK_LOST');
  await stage.untilEmpty();
});

scene(
  'a deadlock through members fails one waiter',
  async (stage) => {
    const [one, other] = [await groupingClient(stage), await groupingClient(stage)];
    let inside = 0;
    const nest = (locks, names, wanted) =>
      locks
        .getMultiLock(names)
        .withLock(async () => {
          for (inside++; inside < 2;) await sleep(5);
          return await locks.getLock(wanted).withLock(() => 'ok');
        })
        .catch((error) => error.code);
    const codes = await Promise.all([nest(one, ['a', 'b'], 'd'), nest(other, ['c', 'd'], 'b')]);
    expect(codes.toSorted()).toEqual(['LOCK_DEADLOCK', 'ok']);
  },
  30_000,
);

scene('a name that the user has no right to fails no other call, and is reported once', async (stage) => {
  await stage.admin.acl('SETUSER', 'u', 'on', '>p', '~a*', '~x*', '~y*', '&*', '+@all');
  const locks = await groupingClient(stage, { redis: { username: 'u', password: 'p' } });
  const heard = stage.listen('wait-ended');
  const [multi, plain] = await Promise.allSettled([
    locks.getMultiLock(['a', 'b']).lock(),
    locks.getLock('a').withLock(() => 1),
  ]);
  expect([multi.reason.lockName, plain.value]).toEqual(['b', 1]);
  expect(heard.filter(({ outcome }) => outcome === 'failed').map(({ name }) => name)).toEqual(['b']);
});
