import { hostname } from 'node:os';
import { LockDeadlockError } from '@relatch/client';
import { startServer } from '../support/server';
import { eventually, inParallel, staysPending } from '../support/stage';
import {
  barrier,
  codeOf,
  nest,
  nothing,
  ONE_VICTIM,
  PATIENCE_MS,
  sharedScenes,
  sleep,
  sortedCodes,
  visit,
} from './support';

const scene = sharedScenes();

/** `one` holds a and does `inner`, while `other` holds b and waits for a. */
const against = (one, other, inner) => nest([one.getLock('a'), inner], [other.getLock('b'), visit(other.getLock('a'))]);
const records = async (keys) => (await keys()).filter((key) => key.includes('relatch_waits'));

// Not `describe`, whose blocks would run one after another.
const group = (subject) => (title, body) => scene(`${subject} ${title}`, body);
const oneFails = group('a cycle fails one waiter');
const nobodyFails = group('nobody fails');
const recordsOfWaits = group('records');

scene('a survivor passes the calls that are queued before it, but for the first', async ({ one, keys }) => {
  const [a, b] = [one.getLock('a'), one.getLock('b')];
  // So that the survivor's wait is the oldest, and never the one that fails.
  const isRecorded = eventually(async () => (await records(keys)).length > 0);
  const rival = async () => {
    await isRecorded;
    await visit(a)();
  };
  const rivals = Array.from({ length: 5 }, () => b.withLock(rival));
  const survivor = a.withLock(visit(b));
  expect(await sortedCodes([survivor, ...rivals])).toEqual(['LOCK_DEADLOCK', 'LOCK_DEADLOCK', ...Array(4).fill('ok')]);
});

oneFails('that is the newest, with a message that names locks and processes as text', async ({ one, other, keys }) => {
  const odd = 'b\u001b[2J\n"';
  const isRecorded = eventually(async () => (await records(keys)).length > 0);
  const [older, newer] = nest(
    [one.getLock('a'), visit(one.getLock(odd))],
    [other.getLock(odd), () => isRecorded.then(visit(other.getLock('a')))],
  );
  const error = await newer.catch((thrown) => thrown);
  await older;
  const [where, shown] = [`("${hostname()}" pid ${process.pid})`, String.raw`"b\u001b[2J\n\""`];
  expect(error).toBeInstanceOf(LockDeadlockError);
  expect(error.message).toContain(
    `this task ${where} holds ${shown} and waits for "a"; a task ${where} holds "a" and waits for ${shown}.`,
  );
});

for (const [size, clientCount] of [
  [2, 1],
  [20, 20],
  [300, 2],
]) {
  oneFails(`in a ring of ${size} on ${clientCount} clients`, async ({ locks }) => {
    const clients = await inParallel(clientCount, () => locks());
    const lockOf = (task, number) => clients[task % clientCount].getLock(`n${number % size}`);
    const ring = Array.from({ length: size }, (_, task) => [lockOf(task, task), visit(lockOf(task, task + 1))]);
    expect(await sortedCodes(nest(...ring))).toEqual(['LOCK_DEADLOCK', ...Array(size - 1).fill('ok')]);
  });
}

const SHAPES = {
  // oxlint-disable-next-line unicorn/no-thenable -- as a query builder is
  'a thenable': (call) => async () => void (await { then: (...ends) => call().then(...ends) }),
  'a then chain': (call) => async () => void (await sleep(1).then(call).then(nothing).finally(nothing)),
  'a Promise executor': (call) => () => new Promise((...ends) => void call().then(...ends)),
  'Promise.all': (call) => async () => void (await Promise.all([sleep(1), call()])),
  'a promise that is awaited later': (call) => async () => {
    const started = call();
    await sleep(1500);
    await started;
  },
  'an async generator': (call) => async () => {
    const items = (async function* () {
      yield await call();
    })();
    for await (const _ of items);
  },
};
for (const [shape, wrap] of Object.entries(SHAPES)) {
  oneFails(`through ${shape}`, async ({ one, other }) => {
    expect(await sortedCodes(against(one, other, wrap(visit(one.getLock('b')))))).toEqual(ONE_VICTIM);
  });
}

oneFails('with bare holds that helpers took', async ({ one, other }) => {
  const allHold = barrier(2);
  const acquire = async (lock) => void (await lock.lock({ leaseMs: 20_000 }));
  const task = async (outer, inner) => {
    await acquire(outer);
    try {
      await allHold();
      await acquire(inner);
      await inner.unlock();
    } finally {
      await outer.unlock();
    }
  };
  const tasks = [task(one.getLock('a'), one.getLock('b')), task(other.getLock('b'), other.getLock('a'))];
  expect(await sortedCodes(tasks)).toEqual(ONE_VICTIM);
});

oneFails('of a holder with several waits, and not the one outside the cycle', async ({ one, other, locks }) => {
  const bystander = await (await locks()).getLock('c').lock();
  const [holder, rival] = against(one, other, async () => {
    await sleep(300);
    const [inCycle, outside] = [codeOf(visit(one.getLock('b'))()), codeOf(visit(one.getLock('c'))())];
    expect(await Promise.all([inCycle.finally(() => bystander.release()), outside])).toEqual(ONE_VICTIM);
  });
  await Promise.all([holder, rival]);
});

oneFails('though it is lined up behind waiters that hold nothing', async ({ one, other }) => {
  let queued;
  const tasks = against(one, other, async () => {
    queued = one.detach(() => inParallel(50, visit(one.getLock('b'))));
    await sleep(100);
    await visit(one.getLock('b'))();
  });
  expect(await sortedCodes(tasks)).toEqual(ONE_VICTIM);
  await queued;
});

oneFails('and the same one again if it retries without letting go', async ({ one, other }) => {
  const codes = [];
  const tasks = against(one, other, async () => {
    await sleep(300);
    while (codes.length < 2) codes.push(await codeOf(visit(one.getLock('b'))()));
  });
  await Promise.all(tasks);
  expect(codes).toEqual(['LOCK_DEADLOCK', 'LOCK_DEADLOCK']);
});

oneFails('through a hold outside a multi-lock', async ({ one, other }) => {
  expect(await sortedCodes(against(one, other, visit(one.getMultiLock(['0', 'b', 'z']))))).toEqual(ONE_VICTIM);
});

oneFails('between clients whose prefixes split a key differently', async ({ one, locks, keyPrefix }) => {
  const bare = await locks({ keyPrefix: '' });
  const tasks = nest(
    [one.getLock('a'), visit(one.getLock('b'))],
    [bare.getLock(`${keyPrefix}b`), visit(bare.getLock(`${keyPrefix}a`))],
  );
  expect(await sortedCodes(tasks)).toEqual(ONE_VICTIM);
});

oneFails('when a task waits for its own simple lock, whose id it does not give away', async ({ one }) => {
  const lock = one.getSimpleLock('a');
  const again = lock.withLock(() => lock.withLock(nothing, { id: 'secret' }), { id: 'secret' });
  const error = await again.catch((thrown) => thrown);
  expect([error.code, error.message.includes('secret')]).toEqual(['LOCK_DEADLOCK', false]);
});

oneFails('when a reader waits for a writer', async ({ one, other }) => {
  const tasks = nest(
    [one.getReadWriteLock('a').writeLock(), visit(one.getLock('b'))],
    [other.getLock('b'), visit(other.getReadWriteLock('a').readLock())],
  );
  expect(await sortedCodes(tasks)).toEqual(ONE_VICTIM);
});

oneFails('among re-entries that take turns', async ({ one }) => {
  const [a, b] = [one.getLock('a'), one.getLock('b')];
  const codes = await a.withLock(() => b.withLock(() => sortedCodes(nest([a, visit(b)], [b, visit(a)]))));
  expect(codes).toEqual(ONE_VICTIM);
});

oneFails('through a turn and another client', async ({ one, other }) => {
  const [a, x, y] = ['a', 'x', 'y'].map((name) => one.getLock(name));
  const codes = await a.withLock(() =>
    sortedCodes(nest([a, visit(y)], [x, visit(a)], [other.getLock('y'), visit(other.getLock('x'))])),
  );
  expect(codes).toEqual([...ONE_VICTIM, 'ok']);
});

oneFails('when a holder waits for a lock of work that it left behind, which waits for it', async ({ one }) => {
  let job;
  const holder = one.getLock('a').withLock(async () => {
    job = codeOf(one.getLock('b').withLock(visit(one.getLock('a'))));
    await sleep(200);
    await visit(one.getLock('b'))();
  });
  expect([await codeOf(holder), await job].toSorted()).toEqual(ONE_VICTIM);
});

const LEFT_BEHIND = {
  'left behind': async (start) => {
    start();
    await sleep(PATIENCE_MS);
  },
  'left behind while the holder awaits a promise from outside': async (start, outside) => {
    start();
    await outside;
  },
  'started by a timer': async (start) => {
    setTimeout(() => start(), 1);
    await sleep(PATIENCE_MS);
  },
};
for (const [how, hold] of Object.entries(LEFT_BEHIND)) {
  nobodyFails(`for work that is ${how}`, async ({ one, other }) => {
    let job;
    const outside = sleep(PATIENCE_MS);
    const start = () => void (job = visit(one.getLock('b'))());
    const codes = await sortedCodes(against(one, other, () => hold(start, outside)));
    expect([...codes, await codeOf(job)]).toEqual(['ok', 'ok', 'ok']);
  });
}

nobodyFails('for the work of a task that has finished and left its hold to be released', async ({ one, other }) => {
  const rival = await other.detach(() => other.getLock('b').lock());
  let hold, job;
  await one.detach(async () => {
    hold = await one.getLock('a').lock();
    job = codeOf(visit(one.getLock('b'))());
  });
  const waiting = codeOf(rival.run(visit(other.getLock('a'))));
  await sleep(PATIENCE_MS);
  await hold.release();
  expect(await waiting).toBe('ok');
  await rival.release();
  expect(await job).toBe('ok');
});

nobodyFails('for a simple lock that is left to run out', async ({ one }) => {
  await one.getSimpleLock('a').lock({ leaseMs: PATIENCE_MS });
  await one.getSimpleLock('a').withLock(nothing);
});

nobodyFails('for a cycle that a multi-lock breaks by itself', async ({ one, other }) => {
  let multi;
  await other.getLock('b').withLock(async () => {
    multi = one.detach(visit(one.getMultiLock(['a', 'b'])));
    await sleep(50);
    await other.getLock('a').withLock(() => sleep(PATIENCE_MS));
  });
  await multi;
});

for (const where of ['prefix', 'server']) {
  nobodyFails(`for the same names under another ${where}`, async ({ stage, one, other, locks, keyPrefix }) => {
    const far = await locks(where === 'prefix' ? { keyPrefix: `${keyPrefix}far:` } : { via: await startServer(stage) });
    const hold = await far.detach(() => far.getLock('b').lock());
    const codes = sortedCodes(against(one, other, visit(far.getLock('b'))));
    await sleep(PATIENCE_MS);
    await hold.release();
    expect(await codes).toEqual(['ok', 'ok']);
  });
}

nobodyFails('for a hold that was freed by force, though its holder has yet to hear', async ({ one, other, locks }) => {
  const third = await locks();
  let successor;
  const allHold = barrier(2);
  const stale = one.getLock('a').withLock(async () => {
    await third.getLock('a').forceUnlock();
    successor = await third.detach(() => third.getLock('a').lock());
    await allHold();
    await visit(one.getLock('b'))();
  });
  const codes = sortedCodes([stale, other.getLock('b').withLock(() => allHold().then(visit(other.getLock('a'))))]);
  await eventually(() => successor);
  await sleep(PATIENCE_MS);
  await successor.release();
  expect(await codes).toEqual(['LOCK_LOST', 'ok']);
});

nobodyFails('for the record of a wait that has ended', async ({ stage, one, other, keys }) => {
  let waiting;
  const hold = await other.detach(() => other.getLock('b').lock());
  await one.getLock('a').withLock(async () => {
    const recorded = new AbortController();
    const gaveUp = codeOf(one.getLock('b').lock({ signal: recorded.signal }));
    const copying = one.detach(async () => {
      const key = await eventually(async () => (await records(keys))[0]);
      return [key, await stage.admin.hgetall(key).finally(() => recorded.abort())];
    });
    const [, [key, fields]] = await Promise.all([gaveUp, copying]);
    await eventually(async () => (await records(keys)).length === 0);
    // As a late copy of a write would.
    await stage.admin.multi().hset(key, fields).pexpire(key, PATIENCE_MS).exec();
    waiting = one.detach(() => codeOf(hold.run(visit(other.getLock('a')))));
    await sleep(PATIENCE_MS);
  });
  expect(await waiting).toBe('ok');
  await hold.release();
});

recordsOfWaits(
  'are made only for a long wait under a hold, and inspect() shows them',
  async ({ stage, one, other, keys }) => {
    const hold = await other.detach(() => other.getLock('b').lock());
    const waiting = Promise.all([
      inParallel(1000, visit(one.getLock('b'))),
      one.getLock('a').withLock(() => inParallel(1000, visit(one.getLock('b')))),
    ]);
    const [key, ...others] = await eventually(async () => (await records(keys)).length > 0 && records(keys));
    expect([others, JSON.parse(await stage.admin.hget(key, 'body')).waits.length]).toEqual([[], 1]);
    expect(await stage.admin.pttl(key)).toBeGreaterThan(0);
    expect((await other.getLock('a').inspect()).holders).toMatchObject([{ waitingFor: ['b'] }]);
    expect((await other.getLock('b').inspect()).holders[0]).not.toHaveProperty('waitingFor');
    await hold.release();
    await waiting;
  },
);

recordsOfWaits('go at shutdown', async ({ one, other, keys }) => {
  const hold = await other.detach(() => other.getLock('b').lock());
  const waiting = codeOf(one.getLock('a').withLock(visit(one.getLock('b'))));
  await eventually(async () => (await records(keys)).length > 0);
  await one.shutdown();
  expect([await waiting, await records(keys)]).toEqual(['CLIENT_CLOSED', []]);
  await hold.release();
});

recordsOfWaits('leave other data under their key alone', async ({ stage, one, other, keyPrefix }) => {
  const key = `${keyPrefix}a:relatch_waits:{${keyPrefix}a}`;
  await stage.admin.hset(key, 'mine', '1');
  const tasks = against(one, other, () => one.getLock('b').tryLock({ waitMs: PATIENCE_MS }));
  expect(await sortedCodes(tasks)).toEqual(['ok', 'ok']);
  expect([await stage.admin.hgetall(key), await stage.admin.pttl(key)]).toEqual([{ mine: '1' }, -1]);
  await stage.admin.del(key);
});

recordsOfWaits('that the server refuses harm no hold or wait, and are written once it allows them', async (world) => {
  const via = await startServer(world.stage);
  const [one, other] = [await world.locks({ via }), await world.locks({ via })];
  const codes = sortedCodes(against(one, other, visit(one.getLock('b'))));
  await eventually(async () => (await via.admin.keys('*relatch_queue*')).length === 2);
  await via.admin.acl('SETUSER', 'default', '-hset');
  expect(await staysPending(codes, PATIENCE_MS)).toBe(true);
  await via.admin.acl('SETUSER', 'default', '+hset');
  expect(await codes).toEqual(ONE_VICTIM);
});

recordsOfWaits('of a stalled process prove nothing, and its cycle ends when it goes on', async (world) => {
  const { stage, other, keys, keyPrefix } = world;
  const hold = await other.detach(() => other.getLock('b').lock());
  const body = `await locks.getLock('a').withLock(() => locks.getLock('b').withLock(() => {}));
      await locks.shutdown(); process.exit();`;
  const child = stage.program(body, { keyPrefix });
  await eventually(async () => (await records(keys)).length > 0);
  child.kill('SIGSTOP');
  const waiting = codeOf(hold.run(visit(other.getLock('a'))));
  const wasPending = await staysPending(waiting, PATIENCE_MS);
  child.kill('SIGCONT');
  expect([wasPending, await waiting]).toEqual([true, 'LOCK_DEADLOCK']);
  await hold.release();
});
