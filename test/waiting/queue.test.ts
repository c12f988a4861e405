// The queue in Redis, the grants that it pushes, and passing a lock among one client's tasks.
import { systemClock } from '../../packages/core/src/base/clock';
import { SLICE_MS } from '../../packages/core/src/leases/releaser';
import { Acquirer, MOST_LOCKS } from '../../packages/core/src/locking/acquirer';
import { RedisAcquisition } from '../../packages/core/src/store/acquisition';
import { untilReplicated } from '../support/deployments';
import { lockRef } from '../support/fake-store';
import { KINDS } from '../support/kinds';
import { setLastAsked, untilListening, untilQueued } from '../support/queue';
import { startServer } from '../support/server';
import { slowScenesFor } from '../support/slow-scenes';
import {
  BOTH_CLIENTS,
  countCalls,
  eventually,
  inParallel,
  Room,
  scenesFor,
  sleep,
  staysPending,
} from '../support/stage';

const scene = scenesFor(['ioredis']);
const onBoth = scenesFor(BOTH_CLIENTS);
const slowScene = slowScenesFor(['ioredis']);
const CHANNEL = 'redisson_lock__channel:{k}';

/** A clock that moves only when it is told to, so that no slice ends. Its timers are real. */
function stillClock() {
  const clock = { time: systemClock.now(), now: () => clock.time, setTimer: systemClock.setTimer };
  return clock;
}

const attemptsIn = (commands) => countCalls(commands, 'acquire');

const JUST_NOW = -60_000;

/** Hands a lock from one client to another, which never polls, and resolves with how many attempts that took. */
async function attemptsToHandOff(stage, take, { options = {}, askedMsAgo = JUST_NOW } = {}) {
  const sent = await stage.record();
  const hold = await take(await stage.locks());
  const waiting = take(await stage.timedLocks({ pollMs: 1e9 }, options));
  const [place] = await untilListening(stage, 1);
  await setLastAsked(stage, place, askedMsAgo);
  await sent();
  await hold.release();
  await waiting;
  expect(await stage.admin.pttl('k')).toBeGreaterThan(15_000);
  return attemptsIn(await sent());
}

describe('a release grants', () => {
  for (const kind of ['plain', 'fair', 'non-reentrant', 'simple', 'write', 'semaphore']) {
    onBoth(`a whole lease with one message: ${kind}`, async (stage) => {
      expect(await attemptsToHandOff(stage, (locks) => KINDS[kind].get(locks, 'k').lock())).toBe(0);
    });
  }

  const plain = (locks) => locks.getLock('k').lock();
  scene('the same with no renewal thread', async (stage) => {
    expect(await attemptsToHandOff(stage, plain, { options: { maxBlockMs: 0 } })).toBe(0);
  });

  const CONFIRMED = {
    'a fixed lease': (stage) => attemptsToHandOff(stage, (locks) => locks.getLock('k').lock({ leaseMs: 20_000 })),
    'a token': (stage) => attemptsToHandOff(stage, (locks) => locks.getFencedLock('k').lock()),
    "a caller's id": (stage) => attemptsToHandOff(stage, (locks) => locks.getSimpleLock('k').lock({ id: 'mine' })),
    'a waiter that has not asked lately': (stage) => attemptsToHandOff(stage, plain, { askedMsAgo: 101 }),
    'a replica': async (stage) => {
      await startServer(stage, [`replicaof ${stage.target.host} ${stage.target.port}`]);
      await untilReplicated(stage.target);
      return attemptsToHandOff(stage, plain);
    },
    eviction: async (stage) => {
      await stage.admin.config('SET', 'maxmemory', '100mb');
      await stage.admin.config('SET', 'maxmemory-policy', 'volatile-lru');
      return attemptsToHandOff(stage, plain);
    },
  };
  for (const [cause, run] of Object.entries(CONFIRMED)) {
    scene(`after a confirming attempt, for ${cause}`, async (stage) => expect(await run(stage)).toBe(1));
  }

  scene('nothing by a late message, whose place is gone', async (stage) => {
    await plain(await stage.locks());
    const waiting = (await stage.locks()).getLock('k').tryLock({ waitMs: 60_000 });
    waiting.catch(() => {});
    const [old] = await untilListening(stage, 1);
    await stage.admin.multi().del('k:relatch_queue:{k}').publish(CHANNEL, '0').exec();
    await untilListening(stage, 1);
    await stage.admin.publish(old.inbox, `${old.ticket} ${old.holderId}`);
    expect(await staysPending(waiting)).toBe(true);
  });

  slowScenesFor(BOTH_CLIENTS)(
    "a lock that outlasts its holder's blocking of the application's connection",
    async (stage) => {
      const hold = await plain(await stage.locks());
      const redis = await stage.redis();
      const pop = () => (redis.blpop ?? redis.blPop).call(redis, 'jobs', 3);
      const lock = stage.adopt(redis).getLock('k');
      const work = lock.withLock(async () => (await pop(), stage.admin.exists('k')));
      await setLastAsked(stage, (await untilListening(stage, 1))[0], JUST_NOW);
      await hold.release();
      expect(await work).toBe(1);
    },
  );

  slowScene('a busy lock that loses no hold and no update when Redis stalls for 2.5 s', async (stage) => {
    let [turns, stall, isOver] = [0, undefined, false];
    await inParallel(3, async () => {
      const redis = await stage.redis();
      const lock = stage.adopt(redis).getLock('k');
      // oxlint-disable-next-line no-unmodified-loop-condition
      while (!isOver) {
        await lock.withLock(async () => {
          // From inside a hold that has only just been handed over.
          if (++turns === 50) {
            stage.target.pause();
            stall = sleep(2500).then(() => stage.target.resume());
          }
          await redis.set('n', Number(await redis.get('n')) + 1);
          isOver ||= turns >= 100;
        });
      }
    });
    await stall;
    expect(Number(await stage.admin.get('n'))).toBe(turns);
  });
});

describe('the queue', () => {
  for (const kind of ['plain', 'fenced', 'simple', 'write', 'semaphore']) {
    scene(`serves clients in order, and sends none of the others to Redis: ${kind}`, async (stage) => {
      const hold = await KINDS[kind].get(await stage.locks(), 'k').lock();
      const [order, waits] = [[], []];
      for (let index = 0; index < 10; index++) {
        const lock = KINDS[kind].get(await stage.timedLocks({ pollMs: 1e9 }), 'k');
        waits.push(lock.withLock(() => order.push(index)));
        await untilListening(stage, index + 1);
      }
      const sent = await stage.record();
      await hold.release();
      await Promise.all(waits);
      expect([order, await stage.admin.keys('k*')]).toEqual([[0, 1, 2, 3, 4, 5, 6, 7, 8, 9], []]);
      // One each, if its offer has to be confirmed.
      expect(attemptsIn(await sent())).toBeLessThanOrEqual(10);
    });
  }

  slowScene(
    'passes over a client that has died, and reserves the lock only briefly for one that is stalled',
    async (stage) => {
      const hold = await (await stage.locks()).getLock('k').lock();
      const dead = stage.program("locks.getLock('k').lock();");
      await untilListening(stage, 1);
      const stalled = stage.program("locks.getLock('k').lock();");
      await untilListening(stage, 2);
      const waiting = (await stage.locks()).getLock('k').withLock(() => 'entered');
      const places = await untilListening(stage, 3);
      await dead.stop();
      await stage.untilSubscribers(places[0].inbox, 0);
      stalled.kill('SIGSTOP');
      await sleep(150);
      await hold.release();
      expect(await stage.admin.hkeys('k')).toEqual([places[1].holderId]);
      expect(await stage.admin.pttl('k')).toBeLessThanOrEqual(2000);
      expect(await waiting).toBe('entered');
    },
  );

  slowScene('is built again in the same order if it is lost', async (stage) => {
    await (await stage.locks()).getLock('k').lock();
    const locks = await stage.locks();
    inParallel(20, () => locks.getFairLock('k').lock()).catch(() => {});
    const holders = async () => (await untilListening(stage, 20)).map(({ holderId }) => holderId);
    const before = await holders();
    await stage.admin.del('k:relatch_queue:{k}');
    expect(await holders()).toEqual(before);
  });

  scene('has a place for a client that polls', async (stage) => {
    const hold = await (await stage.locks()).getLock('k').lock();
    const order = [];
    const enter = async (wakeUp) => (await stage.locks({ wakeUp })).getLock('k').withLock(() => order.push(wakeUp));
    const polling = enter('poll');
    await untilQueued(stage, 1);
    const listening = enter('pubsub');
    await untilQueued(stage, 2);
    await hold.release();
    await Promise.all([polling, listening]);
    expect(order).toEqual(['poll', 'pubsub']);
  });

  slowScene('keeps the turn of a poller whose lease is shorter than its pauses', async (stage) => {
    const hold = await (await stage.locks()).getLock('k').lock();
    const order = [];
    const clock = { ...systemClock, setTimer: (ms, fire) => systemClock.setTimer(Math.max(ms, 1500), fire) };
    const polling = (await stage.timedLocks({ clock }, { wakeUp: 'poll' })).getLock('k').lock({ leaseMs: 300 });
    await untilQueued(stage, 1);
    const listening = (await stage.locks()).getLock('k').withLock(() => order.push('listener'));
    await untilQueued(stage, 2);
    await hold.release();
    await Promise.all([polling.then(() => order.push('poller')), listening]);
    expect(order).toEqual(['poller', 'listener']);
  });

  scene('tells the next waiter of a short lease, which may lapse', async (stage) => {
    const hold = await (await stage.locks()).getLock('k').lock({ leaseMs: 600_000 });
    const waits = [];
    for (const count of [1, 2, 3]) {
      waits.push((await stage.timedLocks({ pollMs: 1e9 })).getLock('k').lock({ leaseMs: 200 }));
      await untilListening(stage, count);
    }
    await hold.release();
    expect((await Promise.all(waits)).map(({ isValid }) => isValid)).toEqual([false, false, true]);
  });

  scene('admits a crowd in several scripts, so that none blocks Redis', async (stage) => {
    const semaphore = (await stage.timedLocks({ pollMs: 1e9 })).getSemaphore('k', { permits: 1000 });
    const all = await semaphore.acquire({ permits: 1000 });
    const crowd = inParallel(1000, () => semaphore.acquire());
    await untilListening(stage, 1000);
    const monitor = await stage.monitor();
    const offersByScript = [0];
    monitor.on('monitor', (_time, [name], source) => {
      if (source !== 'lua') offersByScript.push(0);
      else if (name === 'publish') offersByScript[offersByScript.length - 1]++;
    });
    await all.release();
    await crowd;
    await eventually(() => offersByScript.some((count) => count > 0));
    expect(offersByScript.find((count) => count > 0)).toBe(257);
  });

  scene('keeps its places while the server is out of memory', async (stage) => {
    const hold = await (await stage.locks()).getLock('k').lock();
    const waiting = (await stage.timedLocks({ pollMs: 20 })).getLock('k').withLock(() => 'entered');
    await untilListening(stage, 1);
    await stage.admin.config('SET', 'maxmemory', '1');
    expect(await staysPending(waiting)).toBe(true);
    await stage.admin.config('SET', 'maxmemory', '0');
    await hold.release();
    expect(await waiting).toBe('entered');
  });

  scene('leaves the lock free now and then if the server will not count listeners', async (stage) => {
    await stage.admin.acl('SETUSER', 'default', '-pubsub');
    const outsider = await stage.redis();
    await outsider.subscribe(CHANNEL);
    const heard = [];
    outsider.on('message', () => heard.push('free'));
    // Each release has one waiter, so the queue never lasts.
    const clients = await inParallel(2, () => stage.locks());
    let hold = await clients[0].getLock('k').lock();
    for (let turn = 1; turn < 500 && heard.length === 0; turn++) {
      const locks = clients[turn % 2];
      const next = locks.detach(() => locks.getLock('k').lock());
      await untilListening(stage, 1);
      await hold.release();
      hold = await next;
    }
    expect(heard).toContain('free');
  });

  scene('leaves the lock free for a moment when others listen for it, and then goes on unasked', async (stage) => {
    const hold = await (await stage.locks()).getLock('k').lock();
    const waiting = (await stage.timedLocks({ pollMs: 1e9 })).getLock('k').withLock(() => 'entered');
    await untilListening(stage, 1);
    const outsider = await stage.redis();
    const heard = [];
    outsider.on('message', (_channel, message) => heard.push(message));
    await outsider.subscribe(CHANNEL);
    await hold.release();
    expect(await waiting).toBe('entered');
    await outsider.ping();
    // Once for the pause, and once for the last release.
    expect(heard).toEqual(['0', '0']);
  });
});

describe("among one client's tasks", () => {
  onBoth('a lock passes with no round trip, and the last unlock frees it', async (stage) => {
    const locks = await stage.timedLocks({ clock: stillClock() });
    const sent = await stage.record();
    let turns = 0;
    await inParallel(50, () => locks.getLock('k').withLock(() => turns++));
    expect([turns, await stage.admin.dbsize()]).toEqual([50, 0]);
    expect(attemptsIn(await sent())).toBeLessThan(5);
  });

  scene('a fixed lease and a token come from Redis', async (stage) => {
    const locks = await stage.timedLocks({ clock: stillClock() });
    const look = async ({ token }) => [await stage.admin.pttl('k'), (await stage.admin.hkeys('k'))[0], token];
    const [first, fixed, fenced] = await Promise.all([
      locks.getLock('k').withLock(look),
      locks.getLock('k').withLock(look, { leaseMs: 600_000 }),
      locks.getFencedLock('k').withLock(look),
    ]);
    expect([fixed[0] > 500_000, fenced[0] <= 30_000, fenced[2] > 0]).toEqual([true, true, true]);
    expect(new Set([first[1], fixed[1], fenced[1]]).size).toBe(3);
  });

  const ASKING_REDIS = {
    'a fixed lease': (locks, fn) => locks.getLock('k').withLock(fn, { leaseMs: 20_000 }),
    'a label': (locks, fn) => locks.getLock('k').withLock(fn, { label: 'mine' }),
    'a token': (locks, fn) => locks.getFencedLock('k').withLock(fn),
    'an id': (locks, fn) => locks.getSimpleLock('k').withLock(fn),
  };

  /** Three tasks of one client, and another client that queues during the first. `onTurn` gets the first's clock. */
  async function orderOfEntry(stage, run, onTurn = (_clock) => {}) {
    const clock = stillClock();
    // Or the end of the slice would come by itself.
    clock.setTimer = (ms, fire) => systemClock.setTimer(Math.max(ms, 5000), fire);
    const [locks, other] = [await stage.timedLocks({ clock }), await stage.timedLocks({ pollMs: 1e9 })];
    const order = [];
    let waiting;
    await inParallel(3, (task) =>
      run(locks, async () => {
        order.push(task);
        waiting ??= other.detach(() => run(other, () => order.push('other')));
        if (task === 0) await untilListening(stage, 1);
        onTurn(clock);
      }),
    );
    await waiting;
    expect(await stage.admin.keys('k*')).toEqual([]);
    return order;
  }

  for (const [need, run] of Object.entries(ASKING_REDIS)) {
    onBoth(`those that need ${need} go before the queue, within the slice`, async (stage) => {
      expect(await orderOfEntry(stage, run)).toEqual([0, 1, 2, 'other']);
    });
  }

  scene('a grant out of turn begins no new slice', async (stage) => {
    const order = await orderOfEntry(stage, ASKING_REDIS['a token'], (clock) => (clock.time += 0.6 * SLICE_MS));
    expect(order).toEqual([0, 1, 'other', 2]);
  });

  scene('a lease that could lapse before the next poll goes through the queue', async (stage) => {
    const run = (locks, fn) => locks.getLock('k').withLock(fn, { leaseMs: 1999 });
    expect((await orderOfEntry(stage, run)).slice(0, 2)).toEqual([0, 'other']);
  });

  scene('the queue goes on if the next task gives up as the lock is passed to it', async (stage) => {
    const clock = { ...stillClock(), setTimer: (ms, fire) => systemClock.setTimer(Math.max(ms, 5000), fire) };
    const lock = (await stage.timedLocks({ clock })).getSimpleLock('k');
    const hold = await lock.lock({ leaseMs: 600_000 });
    const controller = new AbortController();
    const next = lock.lock({ signal: controller.signal }).catch(() => 'gave up');
    const waiting = (await stage.timedLocks({ pollMs: 1e9 })).getSimpleLock('k').withLock(() => 'entered');
    await untilListening(stage, 1);
    const released = hold.release();
    controller.abort();
    expect(await Promise.all([next, waiting, released])).toEqual(['gave up', 'entered', undefined]);
    await stage.untilEmpty();
  });

  for (const need of ['a token', 'an id']) {
    scene(`a waiter that needs ${need} is called from the queue if its attempt overtook the release`, async (stage) => {
      const clock = { ...stillClock(), setTimer: (ms, fire) => systemClock.setTimer(Math.max(ms, 60_000), fire) };
      const { takeOver } = RedisAcquisition.prototype;
      const late = jest.spyOn(RedisAcquisition.prototype, 'takeOver').mockImplementation(async function (...args) {
        await untilListening(stage, 1);
        takeOver.apply(this, args);
      });
      stage.onClose(() => late.mockRestore());
      const locks = await stage.timedLocks({ clock });
      await inParallel(2, () => ASKING_REDIS[need](locks, () => {}));
      expect([late.mock.calls.length, await stage.admin.keys('k*')]).toEqual([1, []]);
    });
  }

  scene('a lock is handed over while the server is out of memory', async (stage) => {
    const lock = (await stage.timedLocks({ clock: stillClock() })).getLock('k');
    const fill = () => stage.admin.config('SET', 'maxmemory', '1');
    const [first] = await Promise.allSettled([fill, () => {}].map((fn) => lock.withLock(fn, { label: 'mine' })));
    expect(first.status).toBe('fulfilled');
    await eventually(async () => (await stage.admin.exists('k')) === 0, 1000);
  });

  scene('another client gets its turns, and never at the same time', async (stage) => {
    const [busy, other] = await inParallel(2, () => stage.locks());
    const room = new Room();
    let isDone = false;
    const load = inParallel(8, async () => {
      // oxlint-disable-next-line no-unmodified-loop-condition
      while (!isDone) await busy.getLock('k').withLock(room.visit);
    });
    for (let turn = 0; turn < 10; turn++) await other.getLock('k').withLock(room.visit);
    isDone = true;
    await load;
    expect([room.most, await stage.admin.dbsize()]).toEqual([1, 0]);
  });
});

test('a client that has too many locks refuses more, and says why', async () => {
  const acquirer = new Acquirer({ size: 1 }, { size: MOST_LOCKS - 1, renewals: {} });
  await expect(acquirer.pass(lockRef('latch'), {})).rejects.toThrow(/"k".*holds or waits for 1048576 locks/);
});
