// Only `await call()` is exempt from further readings of the stack. Any other line may do something else on a later run.
import * as stack from '../../packages/core/src/ownership/stack';
import { scenesFor } from '../support/stage';
import { COUNTER } from './updates';

const scene = scenesFor(['ioredis']);

scene('a hold reads the stack for its awaits only on their first run', async (stage) => {
  const lock = (await stage.locks()).getLock('k');
  const readings = jest.spyOn(stack, 'readStack');
  stage.onClose(() => readings.mockRestore());
  const inner = async () => lock.withLock(() => lock.getHoldCount());
  const outer = async () => await inner();
  const counts = [];
  while (counts.length < 3) {
    readings.mockClear();
    expect(await lock.withLock(async () => await outer())).toBe(2);
    counts.push(readings.mock.calls.length);
  }
  expect(counts[1]).toBeLessThanOrEqual(counts[0] - 2);
  expect(counts[2]).toBe(counts[1]);
});

scene("a bare holder reads the stack for its await of a driver's reply only on the first run", async (stage) => {
  const [lock, redis] = [(await stage.locks()).getLock('k'), await stage.redis()];
  const readings = jest.spyOn(stack, 'readStack');
  stage.onClose(() => readings.mockRestore());
  const count = async () => {
    await lock.lock();
    readings.mockClear();
    await redis.ping();
    const { length } = readings.mock.calls;
    await lock.unlock();
    return length;
  };
  const first = await count();
  expect(await count()).toBe(first - 1);
});

/** What a function does with `job`, after two runs that have awaited it. Each has one `add` and one `work`. */
const LATER = {
  'a catch, and an await': 'job.catch(console.log); await work();',
  'a catch, and a return of other work': 'job.catch(console.log); return work();',
  'a catch, and a return of older work': 'job.catch(console.log); return begun();',
  'a catch, and an await of older work': 'job.catch(console.log); await begun();',
  'a catch, and an await of a value': 'job.catch(console.log); await 0; await work();',
  'a catch, and an end': 'job.catch(console.log); return afterwards(work);',
  'a catch, and a throw': 'job.catch(console.log); afterwards(work); throw 0;',
  'an awaited chain': 'await job.then(() => {}).finally(() => {}); await work();',
  'a returned chain': 'return job.then(work);',
  'a promise of its own': 'job.then(own.resolve); await own.promise; await work();',
  'another function': 'await (async () => await job)(); await work();',
  'a catch, and an import': "job.catch(console.log); await Promise.all([await import('node:os'), work()]);",
  'a catch, and an await of a thenable': 'job.catch(console.log); await { then: (done) => work().then(done) };',
};

/** `body` runs in the holder itself, or in a callee. */
const HOLDERS = {
  withLock: (body) => `lock.withLock(async () => { ${body} }).catch(() => {})`,
  'a bare hold': (body) => `(async () => { await lock.lock(); ${body} })().catch(() => {}).then(() => lock.unlock())`,
  'a callee': (body) =>
    `lock.withLock(async () => { try { await (async () => { ${body} })(); } catch {} await next?.(); })`,
};

// Outside jest, whose realm changes promises.
for (const [holder, wrap] of Object.entries(HOLDERS)) {
  scene(`no later run hangs or loses an update in ${holder}`, async (stage) => {
    const bodies = Object.entries(LATER).filter(([, later]) => holder === 'a callee' || !later.includes('afterwards'));
    const runs = bodies.map(([title, later]) => {
      const body = `
        const own = defer();
        ${later.includes('begun') ? 'const older = work(), begun = () => older;' : ''}
        const job = add();
        if (isLater) { ${later} } else await job;`;
      return `run(${JSON.stringify(title)}, (lock, add, work, isLater, next) => {
        const afterwards = (fn) => void (next = fn);
        return ${wrap(body)};
      })`;
    });
    const child = stage.program(`
      ${COUNTER}
      function defer() {
        const deferred = {};
        deferred.promise = new Promise((resolve) => (deferred.resolve = resolve));
        return deferred;
      }
      async function run(name, shape) {
        const lock = locks.getLock(name);
        for (const isLater of [false, false, true]) {
          const { add, work, total } = counterUnder(lock);
          await shape(lock, add, isLater ? work : async () => {}, isLater);
          if (isLater) console.log(name, await total());
        }
      }
      ${runs.map((run) => `await ${run};`).join('\n')}
      disconnect(redis);`);
    await child.ended;
    expect(child.output).toBe(bodies.map(([title]) => `${title} 2\n`).join(''));
  });
}

for (const filename of ['/app.js', '/node_modules/library.js']) {
  scene(`a bare holder in ${filename} keeps its hold when it resolves a stranger's promise`, async (stage) => {
    const child = stage.program(`
      const lock = locks.getLock('k');
      const holder = require('node:vm').runInThisContext(\`(async (lock, reply, save) => {
        await lock.lock();
        reply(save(1));
        await save(40);
        await lock.unlock();
      })\`, { filename: '${filename}' });
      for (let run = 0; run < 3; run++) {
        let reply;
        const replied = new Promise((resolve) => (reply = resolve));
        const stranger = replied.then(() => lock.withLock(() => lock.getHoldCount()));
        await holder(lock, reply, async (ms) => await sleep(ms));
        console.log(await stranger);
      }
      disconnect(redis);`);
    await child.ended;
    expect(child.output).toBe('1\n1\n1\n');
  });
}

scene("a helper may hand a call to Bluebird's `then` on a later run only", async (stage) => {
  const child = stage.program(`
    const Bluebird = require('bluebird');
    const lock = locks.getLock('k');
    const nested = async () => await lock.withLock(() => lock.getHoldCount(), { waitMs: 2000 });
    function limited(ms) {
      const job = nested();
      return ms ? Bluebird.resolve(job).timeout(ms) : job;
    }
    for (const ms of [0, 0, 9000]) console.log(await lock.withLock(async () => await limited(ms)));
    disconnect(redis);`);
  await child.ended;
  expect(child.output).toBe('2\n2\n2\n');
});

scene("a line that has awaited an async function may later await Bluebird's wrapper of it", async (stage) => {
  const child = stage.program(`
    const lock = locks.getLock('k');
    const nested = async () => await lock.withLock(() => lock.getHoldCount(), { waitMs: 2000 });
    for (const handler of [nested, nested, require('bluebird').method(nested)])
      console.log(await lock.withLock(async () => await handler()));
    disconnect(redis);`);
  await child.ended;
  expect(child.output).toBe('2\n2\n2\n');
});

scene("on every run, the holder may await a job that its helper's library has stored", async (stage) => {
  const child = stage.program(`
    const lock = locks.getLock('k');
    const nested = async () => await lock.withLock(() => lock.getHoldCount(), { waitMs: 2000 });
    const cache = require('node:vm').runInThisContext('({ async load(job) { return (this.pending = job()); } })', {
      filename: '/node_modules/library.js',
    });
    async function load() { await cache.load(nested); }
    for (let run = 0; run < 3; run++) console.log(await lock.withLock(async () => { load(); return await cache.pending; }));
    disconnect(redis);`);
  await child.ended;
  expect(child.output).toBe('2\n2\n2\n');
});
