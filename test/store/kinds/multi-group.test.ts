// A multi-lock that is taken in one step, and has one lease until something needs its members'.
import { HolderIds, memberId } from '../../../packages/core/src/store/holder-ids';
import { groupingClient, isGrouped } from '../../support/groups';
import { untilListening } from '../../support/queue';
import { aborted, BOTH_CLIENTS, countCalls, eventually, failsWith, scenesFor, sleep } from '../../support/stage';

const scene = scenesFor(['ioredis']);
const NAMES = ['a', 'b', 'c{tag}'];

/** For a program: time for its client to find that its keys are on one server. */
const PRIME = `for (let i = 0; i < 30; i++) await locks.getMultiLock(['x', 'y']).withLock(() => sleep(10));`;

for (const policy of ['noeviction', 'volatile-lru']) {
  scenesFor(BOTH_CLIENTS)(`takes one step each way, and leaves nothing, under ${policy}`, async (stage) => {
    await stage.admin.config('SET', 'maxmemory', '1gb');
    await stage.admin.config('SET', 'maxmemory-policy', policy);
    const multi = (await groupingClient(stage)).getMultiLock(NAMES);
    const sent = await stage.record();
    // On a busy machine, the lease may be split by age before its release.
    await eventually(async () => {
      await sent();
      await multi.lock();
      const keys = await stage.admin.dbsize();
      await multi.unlock();
      const calls = await sent();
      expect(keys).toBe(policy === 'noeviction' ? 3 : 6);
      return countCalls(calls, 'acquire_all') === 1 && countCalls(calls, 'release_all') === 1;
    });
    await stage.untilEmpty();
  });
}

scene('asks Redis once each way whether any name is in use or has a queue', async (stage) => {
  const multi = (await groupingClient(stage)).getMultiLock(NAMES);
  await eventually(async () => {
    await stage.admin.config('RESETSTAT');
    await multi.withLock(() => {});
    return (await stage.admin.info('commandstats')).includes('cmdstat_exists:calls=2,');
  });
});

scene('takes nothing if one name is busy', async (stage) => {
  const locks = await groupingClient(stage);
  const hold = await (await stage.locks()).getLock('a').lock();
  const sent = await stage.record();
  const waiting = locks.getMultiLock(NAMES).withLock(() => 'entered');
  await untilListening(stage, 1, 'a');
  const calls = await sent();
  expect([countCalls(calls, 'acquire_all'), countCalls(calls, 'release')]).toEqual([1, 0]);
  await hold.release();
  expect(await waiting).toBe('entered');
});

scene('its release hands each name to its waiter, and tells other libraries', async (stage) => {
  const [locks, other, listener] = [await groupingClient(stage), await stage.locks(), await stage.redis()];
  const heard = [];
  listener.on('message', (channel) => heard.push(channel));
  await listener.subscribe('redisson_lock__channel:{a}', 'redisson_lock__channel:c{tag}');
  const hold = await locks.getMultiLock(NAMES).lock();
  const waiting = other.getLock('b').lock();
  await untilListening(stage, 1, 'b');
  await hold.release();
  expect(await stage.admin.exists('a', 'b')).toBe(1);
  await waiting;
  await eventually(() => heard.length === 2);
});

for (const style of ['lock', 'withLock']) {
  scene(`after ${style}, a member is re-entered, and stays when the rest go`, async (stage) => {
    const locks = await groupingClient(stage);
    const [multi, member] = [locks.getMultiLock(NAMES), locks.getLock('b')];
    const enter = async () => {
      const inner = await member.lock();
      expect([await isGrouped(stage, 'b'), await stage.admin.hvals('a'), await stage.admin.hvals('b')]).toEqual([
        true,
        ['1'],
        ['2'],
      ]);
      return inner;
    };
    const inner = await (style === 'withLock'
      ? multi.withLock(enter)
      : multi.lock().then((hold) => enter().finally(() => hold.release())));
    expect(await stage.admin.keys('*')).toEqual(['b']);
    await inner.release();
    await stage.untilEmpty();
  });
}

scene('is renewed, and lost with any member', async (stage) => {
  const hold = await (await groupingClient(stage, { watchdogTimeoutMs: 900 })).getMultiLock(NAMES).lock();
  await sleep(1200);
  expect([hold.isValid, await stage.admin.dbsize()]).toEqual([true, 3]);
  await stage.admin.del('b');
  expect((await aborted(hold.signal)).lockName).toBe('b');
  await failsWith(hold.release(), 'LOCK_LOST');
  await stage.untilEmpty();
});

scene('a fixed lease ends by the clock', async (stage) => {
  const hold = await (await groupingClient(stage)).getMultiLock(NAMES).lock({ leaseMs: 300 });
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
  expect(hold.isValid).toBe(false);
});

scene('its release says which member was gone, and frees the others', async (stage) => {
  const [multi, heard] = [(await groupingClient(stage)).getMultiLock(NAMES), stage.listen('lost')];
  const hold = await multi.lock();
  await stage.admin.set('b', 'other data');
  await expect(multi.unlock()).rejects.toMatchObject({ code: 'LOCK_LOST', lockName: 'b' });
  expect([hold.signal.aborted, await stage.admin.keys('*')]).toEqual([true, ['b']]);
  expect(heard).toContainEqual(expect.objectContaining({ name: 'b' }));
});

scene('a grant of a member to its own client proves its loss', async (stage) => {
  const locks = await groupingClient(stage);
  const hold = await locks.detach(() => locks.getMultiLock(NAMES).lock());
  await stage.admin.del(...NAMES);
  const successor = await locks.getMultiLock(NAMES).lock();
  expect([hold.isValid, successor.isValid]).toEqual([false, true]);
});

scene('a key of other data is named, and nothing is left', async (stage) => {
  const locks = await groupingClient(stage);
  await stage.admin.set('b', 'other data');
  await expect(locks.getMultiLock(NAMES).lock()).rejects.toMatchObject({ code: 'KEY_CONFLICT', lockName: 'b' });
  await eventually(async () => (await stage.admin.dbsize()) === 1);
});

scene('a lost reply leaves one holder', async (stage) => {
  const link = await stage.link();
  const multi = (await groupingClient(stage, { via: link })).getMultiLock(NAMES);
  const dropped = link.dropReply(/acquire_all/);
  expect(await multi.withLock(() => stage.admin.hlen('b'), { waitMs: 10_000 })).toBe(1);
  await dropped;
  await stage.untilEmpty();
});

scene('is renewed through a block that begins at once, and cut short by an exit', async (stage) => {
  const child = stage.program(
    `${PRIME}
    const hold = await locks.getMultiLock(['a', 'b']).lock();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3600);
    console.log(hold.isValid, await redis.exists('a', 'b'));
    await locks.getMultiLock(['c', 'd']).lock();
    void (await locks.getMultiLock(['e', 'f']).lock()).release();
    process.exit();`,
    { watchdogTimeoutMs: 3000 },
  );
  await child.ended;
  const left = await Promise.all(['b', 'd', 'f'].map((key) => stage.admin.pttl(key)));
  expect([child.output, Math.max(...left) <= 1000]).toEqual(['true 2\n', true]);
});

scene('shutdown waits for it', async (stage) => {
  const locks = await groupingClient(stage);
  const working = locks.getMultiLock(NAMES).withLock(async (hold) => {
    void locks.detach(() => locks.shutdown());
    await sleep(100);
    return hold.isValid;
  });
  expect([await working, await stage.admin.dbsize()]).toEqual([true, 0]);
});

scene('does not overtake a call for one of its members', async (stage) => {
  const locks = await groupingClient(stage);
  await locks.getLock('b').forceUnlock();
  const calls = [locks.getLock('other').lock(), locks.getLock('b').forceUnlock(), locks.getMultiLock(NAMES).lock()];
  const [, wasHeld] = await Promise.all(calls);
  expect([wasHeld, await stage.admin.exists(NAMES)]).toEqual([false, 3]);
});

scene('a timer that its holder has set keeps nothing of it, split or not', async (stage) => {
  const program = `${PRIME}
    for (const isSplit of [false, true]) {
      let weak;
      await locks.getMultiLock(['a', 'b']).withLock(async (hold) => {
        weak = new WeakRef(hold);
        setTimeout(console.log, 60_000).unref();
        if (isSplit) await locks.getLock('a').getHoldCount();
      });
      // The objects of the latest call are kept on purpose.
      await locks.getMultiLock(['x', 'y']).withLock(() => {});
      await sleep(50);
      gc();
      console.log(weak.deref() !== undefined);
    }
    disconnect(redis);`;
  const child = stage.program(program, {}, ['--expose-gc']);
  await child.ended;
  expect(child.output).toBe('false\nfalse\n');
});

test("no member has another group's id", () => {
  const ids = new HolderIds();
  const now = jest.spyOn(Date, 'now').mockReturnValue(0);
  const groups = Array.from({ length: 500 }, () => ids.next({ traits: {}, members: [] }, undefined));
  now.mockRestore();
  expect(groups.filter((group) => groups.includes(memberId(group, 1)))).toEqual([]);
});

scene('its holder gets a rising token for a member through the fenced lock', async (stage) => {
  const locks = await groupingClient(stage);
  const token = () => locks.getFencedLock('b').withLock((hold) => hold.token);
  const earlier = await token();
  expect(await locks.getMultiLock(NAMES).withLock(token)).toBeGreaterThan(earlier);
});
