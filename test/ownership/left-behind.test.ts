// A nested call gets in only while the holder is waiting for it.
import { EventEmitter } from 'node:events';
import { aborted, eventually, failsWith, inParallel, scenesFor, sleep } from '../support/stage';
import { createLimiter } from '../support/limiter';

const scene = scenesFor(['ioredis']);

/** Time enough for a call that is wrongly admitted to get in. */
const WHILE_MS = 80;

// oxlint-disable-next-line unicorn/no-thenable
const thenable = (ms) => ({ then: (resolve) => void setTimeout(() => resolve(), ms) });

/** A job that notes how its work ended, so that nobody has to await it. */
function jobOf(work) {
  const outcomes = [];
  const start = async () => {
    try {
      outcomes.push(await work());
    } catch (error) {
      outcomes.push(error.code ?? error);
    }
  };
  const outcome = async () => (await eventually(() => outcomes.length > 0), outcomes[0]);
  return { start, outcome, outcomes };
}

const holding = {
  withLock: (lock, body) => lock.withLock(body),
  'a bare hold': async (lock, body) => {
    await body(await lock.lock());
    await lock.unlock();
  },
};

const leaving = {
  'by void': (job) => void job(),
  'by forEach': (job) => [1].forEach(job),
  'in a listener': (job) => new EventEmitter().on('go', job).emit('go'),
  'to ask later': (job) => void (async () => (await sleep(2), await job()))(),
  'by a callee': async (job) => (await sleep(1), void job()),
  "as a stranger's job in a shared limiter": (job) => {
    const limit = createLimiter();
    return limit(() => new Promise((resolve) => setTimeout(() => (void limit(job), resolve(undefined)))));
  },
};

describe.each(Object.entries(holding))('under %s, work left behind', (_style, hold) => {
  for (const [how, leave] of Object.entries(leaving)) {
    scene(`${how} waits, and then gets a hold and a token of its own`, async (stage) => {
      const lock = (await stage.locks()).getFencedLock('k');
      const job = jobOf(() => lock.withLock(async ({ token }) => ({ token, count: await lock.getHoldCount() })));
      let outerToken;
      await hold(lock, async ({ token }) => {
        outerToken = token;
        await leave(job.start);
        await sleep(WHILE_MS);
        expect(job.outcomes).toEqual([]);
      });
      const { token, count } = await job.outcome();
      expect([token > outerToken, count]).toEqual([true, 1]);
    });
  }

  scene('re-enters once the holder awaits it', async (stage) => {
    const lock = (await stage.locks()).getFencedLock('k');
    await hold(lock, async (outer) => {
      const job = jobOf(() => lock.withLock(({ token }) => token, { waitMs: 10_000 }));
      const started = job.start();
      await sleep(WHILE_MS);
      expect(job.outcomes).toEqual([]);
      await started;
      expect(job.outcomes).toEqual([outer.token]);
    });
  });

  scene('obeys waitMs and signal', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    const jobs = [
      jobOf(() => lock.tryLock()),
      jobOf(() => lock.lock({ waitMs: 20 })),
      jobOf(() => lock.lock({ signal: AbortSignal.timeout(20) }).catch((error) => error.name)),
    ];
    await hold(lock, async () => {
      for (const job of jobs) void job.start();
      await eventually(() => jobs.every((job) => job.outcomes.length > 0));
    });
    expect(jobs.flatMap((job) => job.outcomes)).toEqual([null, 'LOCK_TIMEOUT', 'TimeoutError']);
  });

  scene('does not count as holding the lock', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    const job = jobOf(async () => [await lock.isHeldByCurrentTask(), await lock.getHoldCount()]);
    await hold(lock, async () => {
      void job.start();
      expect(await job.outcome()).toEqual([false, 0]);
    });
  });

  scene('is not told of the loss of a hold that it never had', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    const jobs = Array.from({ length: 2 }, () => jobOf(() => lock.withLock(() => 'entered')));
    const holder = hold(lock, async ({ signal }) => {
      void jobs[0].start();
      await lock.forceUnlock();
      await aborted(signal);
      void jobs[1].start();
      await eventually(() => jobs.every((job) => job.outcomes.length > 0));
    });
    await failsWith(holder, 'LOCK_LOST');
    expect(jobs.flatMap((job) => job.outcomes)).toEqual(['entered', 'entered']);
  });

  const refusals = {
    'a non-reentrant lock': (locks) => [locks.getNonReentrantLock('k'), locks.getNonReentrantLock('k')],
    'a write under a read': (locks) => [
      locks.getReadWriteLock('k').readLock(),
      locks.getReadWriteLock('k').writeLock(),
    ],
  };
  for (const [what, locksOf] of Object.entries(refusals)) {
    scene(`waits for ${what}, where an awaited call is refused`, async (stage) => {
      const [outer, inner] = locksOf(await stage.locks());
      const job = jobOf(() => inner.withLock(() => 'entered'));
      await hold(outer, async () => {
        await failsWith(
          inner.withLock(() => {}),
          'LOCK_REENTRY',
        );
        void job.start();
        await sleep(WHILE_MS);
        expect(job.outcomes).toEqual([]);
      });
      expect(await job.outcome()).toBe('entered');
    });
  }
});

describe("work that a holder's callee leaves behind before its first await stays out", () => {
  const pause = () => new Promise((resolve) => setTimeout(resolve, WHILE_MS));
  const race = async () => void (await Promise.race([(async () => {})(), new Promise(() => {})]));
  const callees = {
    'a native promise': async (job) => (void job(), await pause()),
    "another realm's promise": async (job) => (void job(), await sleep(WHILE_MS)),
    'a thenable': async (job) => (void job(), await thenable(WHILE_MS)),
    'a native promise, having also abandoned a race': async (job) => (void job(), void race(), await pause()),
  };
  for (const [what, callee] of Object.entries(callees)) {
    scene(`while it awaits ${what}`, async (stage) => {
      const lock = (await stage.locks()).getLock('k');
      const job = jobOf(() => lock.withLock(() => lock.getHoldCount()));
      await lock.withLock(async () => void (await callee(job.start)));
      expect(await job.outcome()).toBe(1);
    });
  }
});

scene(
  'left-behind work that begins by awaiting a thenable stays out while the holder awaits another',
  async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    const job = jobOf(async () => (await thenable(2), await lock.withLock(() => lock.getHoldCount())));
    await lock.withLock(async () => {
      void job.start();
      await thenable(WHILE_MS);
    });
    expect(await job.outcome()).toBe(1);
  },
);

describe('unlock from work left behind', () => {
  scene('releases a bare hold, as in job().finally(unlock)', async (stage) => {
    const locks = await stage.locks();
    await locks.getLock('k').lock();
    void sleep(5).finally(() => locks.getLock('k').unlock());
    await stage.untilEmpty();
  });

  scene('does not release the hold of withLock', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    const job = jobOf(async () => (await sleep(1), await lock.unlock()));
    await lock.withLock(async (hold) => {
      void job.start();
      expect([await job.outcome(), hold.isValid]).toEqual(['LOCK_NOT_HELD', true]);
    });
  });
});

const awaiting = {
  'in Promise.all': (call) => inParallel(2, call),
  'in Promise.race': (call) => Promise.race([call(), new Promise(() => {})]),
  'in a chain': (call) => sleep(1).then(call).then(call),
  'in the reverse order': async (call) => {
    const [first, second] = [call(), call()];
    await second;
    await first;
  },
  'through a promise that it settles by hand': (call) => new Promise((resolve, reject) => call().then(resolve, reject)),
  'as its own jobs in a limiter': (call) => {
    const limit = createLimiter();
    return inParallel(3, () => limit(call));
  },
};

describe.each(Object.entries(holding))('under %s, a call gets in that the holder awaits', (_style, hold) => {
  for (const [how, wait] of Object.entries(awaiting)) {
    scene(how, async (stage) => {
      const lock = (await stage.locks()).getLock('k');
      const counts = new Set();
      const call = async () => counts.add(await lock.withLock(() => lock.getHoldCount(), { waitMs: 10_000 }));
      await hold(lock, () => wait(call));
      expect([...counts]).toEqual([2]);
    });
  }
});

// No hook shows that `once` has returned its promise, or that a library has called the application.
scene("what the application starts beside a library's promise is not that library's", async (stage) => {
  const child = stage.program(`
    const { EventEmitter, once } = require('node:events');
    const lock = locks.getLock('k');
    const soon = (bus = new EventEmitter()) => (setTimeout(() => bus.emit('tick'), 80), bus);
    const ready = async (bus) => void (await once(bus, 'tick'));
    const later = require('node:vm').runInThisContext(
      '(callback) => new Promise((done) => Promise.resolve().then(() => { Promise.resolve(); callback().then(done); }))',
      { filename: '/node_modules/library.js' },
    );
    const shapes = [setTimeout, setImmediate, process.nextTick].flatMap((defer) => [
      async (job, bus) => { const ticked = once(bus, 'tick'); defer(job); await ticked; },
      async (job, bus) => { const ticked = ready(bus); defer(job); await ticked; },
      (job) => later(() => (defer(job), sleep(80))),
    ]);
    shapes.push((job, bus, older = sleep(5)) => later(() => (older.then(job), sleep(80))));
    const counts = [];
    for (const shape of shapes) {
      const count = (job) => () => job(lock.withLock(() => lock.getHoldCount()));
      counts.push(await new Promise((done) => lock.withLock(async () => await shape(count(done), soon()))));
    }
    console.log(counts.join(''));
    disconnect(redis);`);
  await child.ended;
  expect(child.output).toBe(`${'1'.repeat(10)}\n`);
});

scene("a job under a timeout helper is not taken for the holder's other call of that helper", async (stage) => {
  const child = stage.program(`
    const lock = locks.getLock('k');
    const context = new (require('node:async_hooks').AsyncLocalStorage)();
    const withTimeout = require('node:vm').runInThisContext(
      '(job, ms) => new Promise((done, fail) => { setTimeout(fail, ms).unref(); job().then(done, fail); })',
      { filename: '/util.js' },
    );
    const traced = (job) => context.run({}, () => withTimeout(job, 9000));
    const work = async () => await sleep(100);
    const shapes = [
      async (job) => { const worked = traced(work); void traced(job); await worked; },
      async (job) => { withTimeout(() => redis.ping().then(job), 15).catch(() => {}); await withTimeout(work, 9000); },
    ];
    for (const shape of shapes) {
      const count = (done) => async () => done(await lock.withLock(() => lock.getHoldCount()));
      console.log(await new Promise((done) => lock.withLock(() => shape(count(done)))));
    }
    disconnect(redis);`);
  await child.ended;
  expect(child.output).toBe('1\n1\n');
});
