import { acquireInRounds } from '../../../packages/core/src/locking/multi-lock';
import { FakeClock, track } from '../../support/fake-clock';
import { untilListening } from '../../support/queue';
import { slowScenesFor } from '../../support/slow-scenes';
import { aborted, eventually, failsWith, inParallel, Room, scenesFor, sleep } from '../../support/stage';

const scene = scenesFor(['ioredis']);
const slowScene = slowScenesFor(['ioredis']);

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

test('gets locks whose queues each take 3 seconds in its third round', async () => {
  const clock = new FakeClock();
  const hold = { isValid: true, release: async () => {} };
  const queueFor = (_lock, { waitMs }) =>
    new Promise((resolve) => clock.setTimer(Math.min(waitMs, 3000), () => resolve(waitMs >= 3000 ? hold : null)));
  const taking = track(acquireInRounds(queueFor, clock, ['a', 'b'], { waitMs: Infinity }, false));
  await clock.advanceTo(13_000);
  expect(taking.value).toEqual([hold, hold]);
});

test('waits for the answer to a restart of its leases, though one was sent just before the last name came', async () => {
  const clock = new FakeClock();
  const after = (ms, value) => new Promise((resolve) => clock.setTimer(ms, () => resolve(value)));
  const newHold = (since) => ({
    isValid: true,
    since,
    restart() {
      this.since = clock.now();
      return after(8);
    },
  });
  const take = async (name, { waitMs }) => (name === 'a' ? newHold(0) : waitMs > 0 ? after(202, newHold(202)) : null);
  const taking = track(acquireInRounds(take, clock, ['a', 'b'], { waitMs: Infinity, leaseMs: 600 }, false));
  await clock.advanceTo(207);
  expect(taking.value).toBeUndefined();
  await clock.advanceTo(210);
  expect(taking.value).toHaveLength(2);
});

test('gives all back at an abort during the restart of its leases', async () => {
  const [clock, controller, released] = [new FakeClock(), new AbortController(), []];
  const take = async (name) => ({
    isValid: true,
    since: -100,
    restart: () => new Promise(() => {}),
    release: async () => released.push(name),
  });
  const options = { waitMs: Infinity, leaseMs: 600, signal: controller.signal };
  const taking = track(acquireInRounds(take, clock, ['a', 'b'], options, false));
  await clock.advance(1);
  controller.abort('stop');
  await clock.advance(1);
  expect([taking, released]).toEqual([{ state: 'rejected', error: 'stop' }, ['a', 'b']]);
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

/** The names that `take` asks for before Redis has answered anything. */
async function askedAtOnce(stage, take, masterOf?) {
  const asked = [];
  const locks = await stage.timedLocks({}, {}, (driver) => {
    const open = driver.open.bind(driver);
    let isSilent = false;
    driver.open = async (master, events) => {
      const socket = await open(master, events);
      const send = (words) => {
        const names = words.filter((word) => /^[abc]$/.test(word));
        asked.push(...names);
        isSilent ||= names.length > 0;
        return isSilent ? new Promise(() => {}) : socket.send(words);
      };
      return { ...socket, send };
    };
    return masterOf ? Object.assign(driver, { masterOf }) : driver;
  });
  await locks.getLock('warm').withLock(() => {});
  take(locks.getMultiLock(['a', 'b', 'c'])).catch(() => {});
  await eventually(() => asked.length > 0);
  return asked;
}

scene('asks for all its names at once, unless it has little time, or they are on several masters', async (stage) => {
  expect(await askedAtOnce(stage, (multi) => multi.lock())).toEqual(['a', 'b', 'c']);
  expect(await askedAtOnce(stage, (multi) => multi.tryLock({ waitMs: 5 }))).toEqual(['a']);
  const masterOf = (key) => (key === 'c' ? 'other' : '');
  expect(await askedAtOnce(stage, (multi) => multi.lock(), masterOf)).toEqual(['a']);
});

scene('holds no later name while it waits for the first', async (stage) => {
  const hold = await (await stage.locks()).getLock('a').lock();
  const waiting = (await stage.locks()).getMultiLock(['a', 'b', 'c']).withLock(() => 'entered');
  await untilListening(stage, 1, 'a');
  await eventually(async () => (await stage.admin.exists('b', 'c')) === 0);
  await hold.release();
  expect(await waiting).toBe('entered');
});

scene('asks for many names in few calls', async (stage) => {
  const locks = await stage.locks();
  const multi = locks.getMultiLock(Array.from({ length: 641 }, (_, index) => `n${index}`));
  const sent = await stage.record();
  // Names share a script call once the client has found that they are on one server.
  await eventually(async () => {
    const calls = await multi.withLock(sent);
    await sent();
    return calls.length <= 11;
  });
  expect(await stage.admin.dbsize()).toBe(0);
});

scene('waits for busy names in turn, and its fixed leases all start when it has the last', async (stage) => {
  for (const [name, ms] of Object.entries({ b: 300, d: 600 })) {
    await stage.admin.multi().hset(name, 'other:1', 1).pexpire(name, ms).exec();
  }
  await (await stage.locks()).getMultiLock('abcde'.split('')).lock({ leaseMs: 60_000 });
  const left = (await stage.admin.multi('abcde'.split('').map((name) => ['pttl', name])).exec()).map(([, ms]) => ms);
  expect(Math.min(...left)).toBeGreaterThan(50_000);
  expect(Math.max(...left) - Math.min(...left)).toBeLessThan(250);
});

/** Keeps `b` busy for less time than a round waits. Resolves with a time at which it is not yet free. */
async function keepBusy(stage) {
  const until = performance.now() + 200;
  await stage.admin.multi().hset('b', 'other:1', 1).pexpire('b', 200).exec();
  return until;
}

for (const options of [{ maxHoldMs: 900 }, { maxHoldMs: 900, leaseMs: 5000 }])
  scene(`${JSON.stringify(options)} counts from when it has all`, async (stage) => {
    const multi = (await stage.locks()).getMultiLock(['a', 'b']);
    const busyUntil = await keepBusy(stage);
    const hold = await multi.lock(options);
    expect(await stage.admin.pttl('a')).toBeLessThan(1000);
    await aborted(hold.signal);
    expect(performance.now() - busyUntil).toBeGreaterThan(850);
  });

scene('minHoldMs counts from when it has all', async (stage) => {
  const multi = (await stage.locks()).getMultiLock(['a', 'b']);
  const busyUntil = await keepBusy(stage);
  await multi.withLock(() => {}, { minHoldMs: 60_000 });
  expect((await stage.admin.pttl('a')) + performance.now() - busyUntil).toBeGreaterThan(59_950);
});

scene('its wait does not put off the maxHoldMs of a hold that it re-enters', async (stage) => {
  const locks = await stage.locks();
  await keepBusy(stage);
  await locks.getLock('a').lock({ maxHoldMs: 5000 });
  const limit = await stage.admin.pttl('a');
  await locks.getMultiLock(['a', 'b']).lock({ maxHoldMs: 60_000 });
  expect(await stage.admin.pttl('a')).toBeLessThan(limit);
});

for (const option of ['leaseMs', 'maxHoldMs'])
  slowScene(`gets locks whose queues take longer than half of its ${option}`, async (stage) => {
    let isDone = false;
    const rivals = inParallel(6, async (index) => {
      const lock = (await stage.locks()).getLock('ab'[index % 2]);
      while (!isDone) await lock.withLock(() => sleep(350));
    });
    await eventually(async () => (await stage.admin.exists('a', 'b')) === 2);
    try {
      const multi = (await stage.locks()).getMultiLock(['a', 'b']);
      expect(await multi.withLock((hold) => hold.isValid, { [option]: 600, waitMs: 20_000 })).toBe(true);
    } finally {
      isDone = true;
      await rivals;
    }
  });
