// What is particular to each kind. What they share is in the contract.
import { KINDS } from './support/kinds';
import {
  aborted,
  BOTH_CLIENTS,
  eventually,
  failsWith,
  inParallel,
  Room,
  scenesFor,
  sleep,
  staysPending,
} from './support/stage';

const scene = scenesFor(['ioredis']);
const untilQueued = (stage, count) =>
  eventually(async () => (await stage.admin.zcard('k:relatch_places:{k}')) === count);

describe('fenced lock', () => {
  scenesFor(BOTH_CLIENTS)(
    'tokens rise past the counter and past data loss, and a re-entry keeps its own',
    async (stage) => {
      const locks = await stage.locks();
      const token = () => locks.getFencedLock('k').withLock((hold) => hold.token);
      const [first, inner] = await locks.getFencedLock('k').withLock(async (hold) => [hold.token, await token()]);
      expect([inner, await stage.admin.pttl('redisson_lock_token:{k}')]).toEqual([first, -1]);
      await stage.admin.flushall();
      expect(await locks.getLock('k').withLock(token)).toBeGreaterThan(first);
      await stage.admin.set('redisson_lock_token:{k}', '9000000000000000');
      expect(await token()).toBe(9_000_000_000_000_001);
    },
  );

  scene('the counter expires if asked, and a broken one is a conflict', async (stage) => {
    const lock = (await stage.locks()).getFencedLock('k', { tokenTtlMs: 60_000 });
    await lock.withLock(() => {});
    expect(await stage.admin.pttl('redisson_lock_token:{k}')).toBeGreaterThan(0);
    await stage.admin.set('redisson_lock_token:{k}', 'junk');
    await failsWith(lock.lock(), 'KEY_CONFLICT');
    expect(await stage.admin.exists('k')).toBe(0);
  });
});

describe('fair lock', () => {
  scene('serves in order of arrival however long the wait, and a releaser goes to the back', async (stage) => {
    const clients = await inParallel(3, () => stage.locks());
    const first = await (async () => clients[0].getFairLock('k').lock())();
    const [order, waits] = [[], []];
    for (let index = 0; index < 6; index++) {
      waits.push(clients[index % 3].getFairLock('k').withLock(() => order.push(index)));
      await untilQueued(stage, index + 1);
    }
    await sleep(5500);
    await first.release();
    await Promise.all([clients[0].getFairLock('k').withLock(() => order.push('again')), ...waits]);
    expect([order, await stage.admin.dbsize()]).toEqual([[0, 1, 2, 3, 4, 5, 'again'], 0]);
  });

  scene('a release wakes only the next in line', async (stage) => {
    const first = await (await stage.locks()).getFairLock('k').lock();
    const locks = await stage.locks();
    const waits = inParallel(30, () => locks.getFairLock('k').withLock(() => {}));
    await untilQueued(stage, 30);
    await stage.untilSubscribers('redisson_lock__channel:{k}');
    const sent = await stage.record();
    await first.release();
    await waits;
    // Waking everybody would take 465 attempts.
    expect((await sent()).flat().filter((word) => word === 'acquire').length).toBeLessThan(200);
  });

  scene('one who gives up leaves at once, and dead waiters lapse together', async (stage) => {
    const first = await (await stage.locks()).getFairLock('k').lock();
    const lock = (await stage.locks()).getFairLock('k');
    expect(await lock.tryLock({ waitMs: 50 })).toBeNull();
    await eventually(async () => (await stage.admin.dbsize()) === 1, 2000);
    const dead = stage.program("for (let i = 0; i < 200; i++) locks.getFairLock('k').lock();");
    await untilQueued(stage, 200);
    await dead.stop();
    await first.release();
    expect(await lock.tryLock()).toBeNull();
    await lock.withLock(() => {}, { waitMs: 9000 });
    expect(await stage.admin.dbsize()).toBe(0);
  });
});

describe('read-write lock', () => {
  const sides = async (stage, options?) => {
    const pair = (await stage.locks(options)).getReadWriteLock('k');
    return { read: pair.readLock(), write: pair.writeLock() };
  };

  scene("readers share, in Redisson's layout", async (stage) => {
    const { read } = await sides(stage);
    await inParallel(2, () => read.lock());
    const { mode, ...readers } = await stage.admin.hgetall('k');
    expect([mode, Object.values(readers)]).toEqual(['read', ['1', '1']]);
    for (const field of Object.keys(readers)) {
      expect(await stage.admin.pttl(`{k}:${field}:rwlock_timeout:1`)).toBeGreaterThan(0);
    }
  });

  scene('a waiting writer holds back new readers but not a re-entry, and does not starve them', async (stage) => {
    const [one, other] = [await sides(stage), await sides(stage)];
    const order = [];
    await one.read.lock();
    const waits = [];
    for (const side of ['write', 'read', 'read', 'write']) {
      waits.push(other[side].withLock(() => order.push(side)));
      await untilQueued(stage, waits.length);
    }
    expect([await other.read.tryLock(), await one.read.withLock(() => one.read.getHoldCount())]).toEqual([null, 2]);
    await one.read.unlock();
    await Promise.all(waits);
    expect([order, await stage.admin.dbsize()]).toEqual([['write', 'read', 'read', 'write'], 0]);
  });

  scene('a writer that gives up lets the readers behind it in', async (stage) => {
    const [one, other] = [await sides(stage), await sides(stage)];
    await one.read.lock();
    const controller = new AbortController();
    const writing = other.write.lock({ signal: controller.signal }).catch(() => 'gave up');
    await untilQueued(stage, 1);
    const reading = other.read.withLock(() => 'read');
    await untilQueued(stage, 2);
    controller.abort();
    expect(await Promise.all([writing, reading])).toEqual(['gave up', 'read']);
  });

  scene('each reader has its own lease', async (stage) => {
    const [one, other] = [await sides(stage), await sides(stage)];
    const long = await one.read.lock({ leaseMs: 600_000 });
    await aborted((await other.read.lock({ leaseMs: 200 })).signal);
    expect([(await stage.admin.pttl('k')) > 500_000, await other.write.tryLock()]).toEqual([true, null]);
    await other.read.lock({ leaseMs: 500 });
    await long.release();
    expect(await (await sides(stage)).write.tryLock({ waitMs: 5000 })).not.toBeNull();
  });

  scene('a writer may read and downgrade, and a reader may not write', async (stage) => {
    const [one, other] = [await sides(stage), await sides(stage)];
    await one.write.lock();
    const reading = other.read.withLock(() => 'shared');
    await untilQueued(stage, 1);
    await one.read.lock();
    expect(await one.write.withLock(() => other.read.isLocked())).toBe(true);
    await one.write.unlock();
    expect([await reading, await other.write.tryLock(), await other.write.isLocked()]).toEqual(['shared', null, false]);
    await failsWith(one.write.tryLock(), 'LOCK_REENTRY');
    const room = new Room();
    await inParallel(2, () => one.read.withLock(() => (room.inside++, eventually(() => room.inside === 2))));
    await one.read.unlock();
    expect(await stage.admin.dbsize()).toBe(0);
  });

  scene('reads and writes inside a write hold take turns, and nest in any order', async (stage) => {
    const { read, write } = await sides(stage);
    const room = new Room();
    const both = (inside) => Promise.all([read, write, read, write].map((side) => side.withLock(inside)));
    await write.withLock(() => both(() => both(() => both(room.visit))));
    expect([room.most, await stage.admin.dbsize()]).toEqual([1, 0]);
  });

  scene('waiters that give up cost one message each', async (stage) => {
    await (await sides(stage)).write.lock();
    const { read, write } = await sides(stage);
    const controller = new AbortController();
    const waits = inParallel(200, (index) =>
      (index % 2 ? read : write).lock({ signal: controller.signal }).catch(() => {}),
    );
    await untilQueued(stage, 200);
    controller.abort();
    await waits;
    await untilQueued(stage, 0);
    expect(Number(/cmdstat_publish:calls=(\d+)/.exec(await stage.admin.info('commandstats'))[1])).toBeLessThan(400);
  });

  scene("a foreign reader's lease is never cut", async (stage) => {
    const { read } = await sides(stage);
    const stale = await (await sides(stage)).read.lock();
    await stage.admin.multi().del('k').hset('k', 'mode', 'read', 'java:1', 1).pexpire('k', 600_000).exec();
    await read.withLock(() => {}, { leaseMs: 5000 });
    await failsWith(stale.release(), 'LOCK_LOST');
    expect(await stage.admin.pttl('k')).toBeGreaterThan(500_000);
  });
});

describe('multi-lock', () => {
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
});

scene('a non-reentrant lock refuses its holder, through any kind', async (stage) => {
  const locks = await stage.locks();
  const [once, plain] = [locks.getNonReentrantLock('k'), locks.getLock('k')];
  for (const [outer, inner] of [
    [once, once],
    [once, plain],
    [plain, once],
  ]) {
    await outer.withLock(() => failsWith(inner.lock(), 'LOCK_REENTRY'));
  }
  expect(await stage.admin.dbsize()).toBe(0);
});

describe('semaphore', () => {
  scene('admits its limit, all or none, and a double release adds nothing', async (stage) => {
    const [one, other] = await inParallel(2, async () => (await stage.locks()).getSemaphore('k', { permits: 3 }));
    const two = await one.acquire({ permits: 2 });
    const large = other.withPermit(() => one.availablePermits(), { permits: 3 });
    expect([await other.tryAcquire({ permits: 2 }), await other.availablePermits()]).toEqual([null, 1]);
    await (await other.tryAcquire({ waitMs: 50 })).release();
    await Promise.all([two.release(), two.release()]);
    expect([await large, await one.availablePermits()]).toEqual([0, 3]);
    const room = new Room();
    await inParallel(40, (index) => (index % 2 ? one : other).withPermit(room.visit));
    expect([room.most <= 3, await stage.admin.dbsize()]).toEqual([true, 0]);
  });

  scene("takes back a dead holder's permit while a live one renews", async (stage) => {
    const dead = stage.program("await locks.getSemaphore('k', { permits: 2 }).acquire();", { watchdogTimeoutMs: 900 });
    const semaphore = (await stage.locks()).getSemaphore('k', { permits: 2 });
    await semaphore.acquire();
    await eventually(async () => (await semaphore.availablePermits()) === 0);
    await dead.stop();
    expect(await semaphore.tryAcquire({ waitMs: 5000 })).not.toBeNull();
  });

  scene('another size is an error while it is in use', async (stage) => {
    const locks = await stage.locks();
    const larger = locks.getSemaphore('k', { permits: 5 });
    await locks
      .getSemaphore('k', { permits: 2 })
      .withPermit(() => expect(larger.acquire()).rejects.toThrow(/2 permits, not 5/));
    expect(await larger.availablePermits()).toBe(5);
  });
});

describe('count-down latch', () => {
  scenesFor(BOTH_CLIENTS)('wakes every waiter at zero, and leaves nothing', async (stage) => {
    const [latch, remote] = await inParallel(2, async () => (await stage.locks()).getCountDownLatch('k'));
    expect([await latch.trySetCount(2), await remote.trySetCount(9)]).toEqual([true, false]);
    const waiting = inParallel(50, () => remote.wait());
    await failsWith(remote.wait({ waitMs: 20 }), 'LOCK_TIMEOUT');
    await expect(remote.wait({ signal: AbortSignal.timeout(20) })).rejects.toMatchObject({ name: 'TimeoutError' });
    await stage.untilSubscribers('redisson_countdownlatch__channel__{k}');
    await latch.countDown();
    expect([await staysPending(waiting), await stage.admin.get('k')]).toEqual([true, '1']);
    await inParallel(2, () => latch.countDown());
    await waiting;
    expect([await remote.getCount(), await stage.admin.dbsize()]).toEqual([0, 0]);
  });

  scene('opens when it is deleted or expires', async (stage) => {
    const latch = (await stage.locks()).getCountDownLatch('k');
    await latch.trySetCount(5);
    expect((await Promise.all([latch.wait(), latch.delete()]))[1]).toBe(true);
    await latch.trySetCount(5, { ttlMs: 200 });
    await latch.countDown();
    await latch.wait();
    expect(await latch.delete()).toBe(false);
  });
});

scene('a call of the wrong kind changes nothing', async (stage) => {
  const locks = await stage.locks();
  const read = locks.getReadWriteLock('shared').readLock();
  await locks.detach(async () => read.lock());
  await aborted((await locks.detach(async () => read.lock({ leaseMs: 100 }))).signal);
  await sleep(50);
  await failsWith(locks.getSemaphore('shared', { permits: 1 }).acquire(), 'KEY_CONFLICT');
  await locks.getSimpleLock('simple').lock({ id: '1' });
  await failsWith(locks.getCountDownLatch('simple').countDown(), 'KEY_CONFLICT');
  expect(await stage.admin.exists('shared', 'simple')).toBe(2);
});

scene('two kinds under one name are never both granted', async (stage) => {
  const [one, other] = await inParallel(2, () => stage.locks());
  for (const [held, { get }] of Object.entries(KINDS)) {
    await get(one, 'k').withLock(async () => {
      for (const [asked, kind] of Object.entries(KINDS)) {
        if (held === 'read' && asked === 'read') continue;
        const answer = await kind
          .get(other, 'k')
          .tryLock()
          .catch((error) => error.code);
        expect([null, 'KEY_CONFLICT']).toContain(answer);
      }
      await failsWith(other.getCountDownLatch('k').trySetCount(1), 'KEY_CONFLICT');
    });
  }
});
