// Shapes of code whose promises look like those of another shape. They run outside jest, whose realm changes promises.
import ts from 'typescript';
import { scenesFor } from '../support/stage';
import { COUNTER } from './updates';

/** Each runs in a hold. `add` locks for itself, and `work` relies on the hold. The number is the right total. */
const SHAPES = {
  'a catch before the first await': [2, 'async () => { add().catch(console.log); await work(); }'],
  'a catch before a Promise.all': [
    3,
    'async () => { await (async () => { add().catch(console.log); await Promise.all([work(), sleep(1)]); })(); await work(); }',
  ],
  'a then before an import': [
    2,
    "async () => await (await sleep(1), async () => { redis.ping().then(add); await import('node:os'); await add(); })()",
  ],
  'a returned query': [
    2,
    'async () => { await sleep(1); void add(); return new Promise((done) => setTimeout(() => work().then(done))); }',
  ],
  'for await over promises': [2, 'async () => { for await (const _ of [add(), add()]); }'],
  'for await over older promises': [
    2,
    'async () => { const all = [1, 2].map(async () => add(await sleep(9))); await sleep(1); for await (const _ of all); }',
  ],
  'an executor with a timeout': [1, '() => new Promise((done, fail) => { add().then(done, fail); never.then(fail); })'],
};

scenesFor(['ioredis'])('none hangs or loses an update', async (stage) => {
  const runs = Object.entries(SHAPES).map(
    ([title, [, shape]]) => `run(${JSON.stringify(title)}, (add, work) => (${shape})())`,
  );
  const child = stage.program(`
    ${COUNTER}
    const never = new Promise(() => {});
    async function run(name, shape) {
      const lock = locks.getLock(name);
      const { add, work, total } = counterUnder(lock);
      await lock.withLock(() => shape(add, work));
      return total();
    }
    console.log(JSON.stringify(await Promise.all([${runs.join(',\n')}])));
    disconnect(redis);`);
  await child.ended;
  expect(child.output).toBe(`${JSON.stringify(Object.values(SHAPES).map(([total]) => total))}\n`);
});

// Each callee returns its promise unseen by any hook, or is a library's that awaits it. The holder awaits it by another way.
scenesFor(['ioredis'])('a holder that awaits what its callee has stored still nests', async (stage) => {
  const child = stage.program(`
    const lock = locks.getLock('k');
    const nested = () => lock.withLock(() => lock.getHoldCount(), { waitMs: 2000 }).catch(({ code }) => code);
    const cache = {
      async load() { return (this.pending = redis.get('x')); },
      async fill() { return (this.pending = Promise.resolve()); },
      async reload() { return this.load(); },
      ...require('node:vm').runInThisContext(\`({
        async connect() { await (this.pending = new Promise((done) => setTimeout(done, 5))); },
        async open() { return (this.pending = new Promise((done) => setTimeout(done, 5))); },
      })\`, { filename: '/node_modules/library.js' }),
    };
    const counts = [];
    for (const start of ['load', 'fill', 'reload', 'connect', 'open']) {
      const body = async () => { cache[start](); await cache.pending; return await nested(); };
      counts.push(await lock.withLock(body), await lock.withLock(async () => await body()));
      await (async () => { await lock.lock(); cache[start](); await cache.pending; counts.push(await nested()); })();
      await lock.unlock();
    }
    console.log(counts.join(''));
    disconnect(redis);`);
  await child.ended;
  expect(child.output).toBe(`${'222'.repeat(5)}\n`);
});

scenesFor(['ioredis'])("a handler's own `then` is no await of the middleware that has ended", async (stage) => {
  const child = stage.program(`
    const lock = locks.getLock('k');
    const log = [];
    const nested = (what) => lock.withLock(() => log.push(what), { waitMs: 2000 });
    const work = async (finish) => { await nested('returned'); await sleep(100); log.push('done'); finish(); };
    let leftBehind;
    const handler = async (finish) => { leftBehind = redis.get('x').then(() => nested('left')); return work(finish); };
    await new Promise((done) => locks.detach(() => void lock.lock().then((hold) => { handler(() => done(hold.release())); })));
    await leftBehind;
    console.log(log.join());
    disconnect(redis);`);
  await child.ended;
  expect(child.output).toBe('returned,done,left\n');
});

scenesFor(['ioredis'])("a mapper's own `then` is no await of the limiter that has called it", async (stage) => {
  const child = stage.program(`
    const limit = require('p-limit-3')(1);
    const lock = locks.getLock('k');
    let leftBehind;
    async function mapper() {
      leftBehind = redis.get('x').then(() => lock.withLock(() => lock.getHoldCount()));
      return sleep(80);
    }
    await lock.withLock(async () => await limit(mapper));
    console.log(await leftBehind);
    disconnect(redis);`);
  await child.ended;
  expect(child.output).toBe('1\n');
});

scenesFor(['ioredis'])('the tail of a serial queue gives the next request nothing', async (stage) => {
  const locks = await stage.locks();
  let tail = Promise.resolve();
  const enqueue = (job) => {
    const result = tail.then(job);
    tail = result.catch(() => {});
    return result;
  };
  const hold = await enqueue(() => locks.getLock('k').lock());
  expect(await locks.detach(() => enqueue(() => locks.getLock('k').tryLock()))).toBeNull();
  expect([await locks.getLock('k').getHoldCount(), hold.isValid]).toEqual([1, true]);
});

// Handlers that are written from one template have the same name, line and column.
scenesFor(['ioredis'])('functions that look alike in different files are told apart', async (stage) => {
  const child = stage.program(`
    const lock = locks.getLock('k');
    const count = () => lock.withLock(() => lock.getHoldCount(), { waitMs: 2000 }).catch(({ code }) => code);
    const [ship, audit] = ['ship', 'audit'].map((name) =>
      require('node:vm').runInThisContext(\`// \${name}\\n(async function handle(job) { await null; return await job(); })\`, {
        filename: \`/\${name}.js\`,
      }),
    );
    let leftBehind;
    await lock.withLock(async () => { const shipped = ship(() => sleep(80)); leftBehind = audit(count); await shipped; });
    console.log(await leftBehind, await lock.withLock(() => Promise.all([ship, audit].map((handle) => handle(count)))));
    disconnect(redis);`);
  await child.ended;
  expect(child.output).toBe('1 [ 2, 2 ]\n');
});

scenesFor(['ioredis'])(
  'what a compiled reducer has left behind waits, though its first await is of an older promise',
  async (stage) => {
    const source = `async (job, sleep) => {
    await [1, 2, 3].reduce(async (previous, item) => { await previous; await sleep(40); if (item === 1) void job(); }, Promise.resolve());
  }`;
    const child = stage.program(`
    const lock = locks.getLock('k');
    ${ts.transpile(`const reduce = ${source};`, { target: 'es2015' })}
    const count = (done) => () => done(lock.withLock(() => lock.getHoldCount()));
    console.log(await new Promise((done) => lock.withLock(() => reduce(count(done), sleep))));
    disconnect(redis);`);
    await child.ended;
    expect(child.output).toBe('1\n');
  },
);

// To the hooks, each of these helpers settles one older promise, and has another adopt a promise. Only the order differs.
scenesFor(['ioredis'])(
  'a hold returns to the caller of its helper, and not to a task that the helper wakes',
  async (stage) => {
    const child = stage.program(`
    const lock = locks.getLock('k');
    const helpers = [
      async (wake) => { await lock.lock(); try { return redis.ping(); } finally { wake(); } },
      async (wake) => { await lock.lock(); wake(redis.ping()); return 1; },
      async (wake) => { await lock.lock().finally(wake); void redis.ping(); },
    ];
    const sleepers = [(woken) => woken, (woken) => woken.then(() => {}), async (woken) => void (await woken), (woken) => sleep(30).then(() => woken)];
    for (const helper of helpers) for (const sleeper of sleepers) {
      let wake;
      const woken = new Promise((done) => (wake = done));
      const stranger = (async () => { await sleeper(woken); return await lock.withLock(() => lock.getHoldCount()); })();
      await locks.detach(async () => { await helper(wake); await sleep(80); await lock.unlock(); });
      console.log(await stranger);
    }
    disconnect(redis);`);
    await child.ended;
    expect(child.output).toBe('1\n'.repeat(12));
  },
);

scenesFor(['ioredis'])("a helper's caller has its hold, though lock()'s promise has other awaiters", async (stage) => {
  const child = stage.program(`
    for (const isLate of [false, true]) {
      let taken;
      const heartbeat = () => void taken.then(async () => await sleep(300));
      const acquire = async () => {
        taken = locks.getLock('k').lock();
        if (!isLate) heartbeat();
        await taken;
        void redis.ping();
      };
      await acquire();
      if (isLate) heartbeat();
      await sleep(5);
      console.log(await locks.getLock('k').withLock(() => locks.getLock('k').getHoldCount(), { waitMs: 200 }));
      await locks.getLock('k').unlock();
    }
    disconnect(redis);`);
  await child.ended;
  expect(child.output).toBe('2\n2\n');
});

scenesFor(['ioredis'])('no task that a helper has woken gets in while its hold is between functions', async (stage) => {
  const child = stage.program(`
    const lock = locks.getLock('k');
    for (const sleeper of [(woken) => woken, (woken) => Promise.all([woken, sleep(15)])]) {
      const wakes = [];
      const strangers = [0, 1].map(async () => {
        await sleeper(new Promise((done) => wakes.push(done)));
        return await lock.withLock(() => lock.getHoldCount());
      });
      const acquire = async () => { await lock.lock(); const reply = redis.ping(); for (const wake of wakes) wake(); return reply; };
      await locks.detach(async () => { await Promise.all([acquire(), sleep(60)]); await sleep(60); await lock.unlock(); });
      console.log(...(await Promise.all(strangers)));
    }
    disconnect(redis);`);
  await child.ended;
  expect(child.output).toBe('1 1\n1 1\n');
});
