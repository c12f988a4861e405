// Following tasks must not keep their past. Each program runs in a process of its own, on the built package.
import { scenesFor } from '../support/stage';

const scene = scenesFor(['ioredis']);

// Compiled code and type feedback count as heap, and V8 makes half a megabyte of them when it sees fit. A short run
// must do without. A long one spreads them over its turns.
const INTERPRETED = ['--max-opt=0', '--no-flush-bytecode', '--no-lazy-feedback-allocation'];

/** `body` calls `measure(turn)` twice, from inside the work. Resolves with the bytes kept per turn between the two. */
async function bytesPerTurn(stage, body, nodeFlags = []) {
  const program = `
    const samples = [];
    const measure = (turn) => (gc(), samples.push({ turn, bytes: process.memoryUsage().heapUsed }));
    ${body}
    const [first, last] = samples;
    console.log((last.bytes - first.bytes) / (last.turn - first.turn));
    await locks.shutdown({ graceMs: 0 });
    disconnect(redis);`;
  const child = stage.program(program, {}, ['--expose-gc', ...nodeFlags]);
  expect([await child.ended, child.output]).toEqual([0, expect.stringMatching(/^-?\d\S*\n$/)]);
  return Number(child.output);
}

scene('a hold keeps nothing of the functions that it has returned from', async (stage) => {
  const body = `
    for (let turn = 0; turn <= 6000; turn += 500) {
      await Promise.all(Array.from({ length: 500 }, (_, index) => locks.getLock('k' + (turn + index)).lock()));
      if (turn === 2000 || turn === 6000) measure(turn);
    }`;
  expect(await bytesPerTurn(stage, body, INTERPRETED)).toBeLessThan(1800);
});

scene('a stream in memory, whose ticks pile up, keeps little more than those', async (stage) => {
  const body = `
    async function* rows() { for (let row = 0; row <= 8000; row++) yield row; }
    await locks.getLock('k').withLock(async () => {
      for await (const row of require('node:stream').Readable.from(rows())) if (row === 3904 || row === 8000) measure(row);
    });`;
  expect(await bytesPerTurn(stage, body, INTERPRETED)).toBeLessThan(600);
});

scene('a cached promise keeps nothing of the hold that made it', async (stage) => {
  const body = `
    const cache = [];
    const loaders = [() => redis.ping(), () => redis.ping().then(String), async () => await redis.ping(), async () => 1];
    const ask = async () => await cache[cache.push(loaders[cache.length % loaders.length]()) - 1];
    for (let turn = 0; turn <= 1500; turn++) {
      await locks.getLock('k').withLock(async () => await ask());
      if (turn === 500 || turn === 1500) measure(turn);
    }`;
  expect(await bytesPerTurn(stage, body, INTERPRETED)).toBeLessThan(400);
});

describe('the heap stays flat', () => {
  scene('in a loop of locks, some of which lapse', async (stage) => {
    const body = `
      for (let turn = 0; turn <= 8000; turn++) {
        await locks.getLock('k' + turn).lock();
        await locks.getLock('k' + turn).unlock();
        if (turn % 4 === 0) await locks.getLock('lapses' + turn).tryLock({ leaseMs: 250 });
        if (turn !== 3000 && turn !== 8000) continue;
        await sleep(400);
        // A task sweeps its claims as it goes.
        for (let step = 0; step < 2000; step++) await null;
        measure(turn);
      }`;
    expect(await bytesPerTurn(stage, body, INTERPRETED)).toBeLessThan(50);
  });

  scene('in one long hold with many awaits', async (stage) => {
    const body = `
      const callee = async () => void (await null);
      await locks.getLock('k').lock();
      for (let turn = 0; turn <= 120_000; turn++) {
        await (turn % 2 ? null : callee());
        if (turn === 20_000 || turn === 120_000) measure(turn);
      }
      await locks.getLock('k').unlock();`;
    expect(await bytesPerTurn(stage, body, INTERPRETED)).toBeLessThan(2);
  });

  scene("in a leader's loop whose timeouts never fire", async (stage) => {
    const body = `
      const withTimeout = async (work) => {
        let timer;
        const late = new Promise((_, reject) => (timer = setTimeout(reject, 60_000)));
        await Promise.race([work, late]).finally(() => clearTimeout(timer));
      };
      await locks.getElection('k').lead(async () => {
        for (let turn = 0; turn <= 12_000; turn++) {
          await withTimeout(new Promise((resolve) => setImmediate(resolve)));
          await Promise.race([null, new Promise(() => {})]);
          // A weak reference is cleared by one collection, and dropped when its set is next swept.
          if (turn % 500 === 0) gc();
          if (turn === 4000 || turn === 12_000) measure(turn);
        }
      });`;
    expect(await bytesPerTurn(stage, body, INTERPRETED)).toBeLessThan(50);
  });

  // Neither returns the next turn's promise, since the engine itself would keep such a chain.
  const recursions = {
    'an async function':
      'async function next(turn) { await null; if (isLast(turn)) done(); else void next(turn + 1); }',
    'a timer': 'function next(turn) { setImmediate(() => { if (isLast(turn)) done(); else next(turn + 1); }); }',
    'a callback of then':
      'function next(turn) { Promise.resolve().then(() => { if (isLast(turn)) done(); else next(turn + 1); }); }',
  };
  for (const [through, recursion] of Object.entries(recursions)) {
    scene(`in recursion through ${through}`, async (stage) => {
      const body = `
        const isLast = (turn) => ((turn === 10_000 || turn === 40_000) && measure(turn), turn === 40_000);
        await locks.getLock('k').withLock(() => new Promise((done) => { ${recursion} next(0); }));`;
      expect(await bytesPerTurn(stage, body, INTERPRETED)).toBeLessThan(8);
    });
  }
});

scene("nothing keeps the application's listeners after a release, nor the client after its shutdown", async (stage) => {
  const program = `
    const isKept = async (use) => {
      const weak = await new Promise((done) => setTimeout(() => use().then((value) => done(new WeakRef(value)))));
      return await sleep(50), gc(), weak.deref() !== undefined;
    };
    const listenerOn = (signal, listener = () => {}) => (signal.addEventListener('abort', listener), listener);
    const rival = require('./dist').createLockClient(redis);
    const contended = async (fn, options) => {
      await rival.detach(() => rival.getLock('k').lock({ leaseMs: 100 }));
      return await locks.getLock('k').withLock(fn, options);
    };
    console.log(await isKept(() => contended((hold) => listenerOn(hold.signal))));
    console.log(await isKept(() => {
      const { signal } = new AbortController();
      return contended(() => listenerOn(signal), { signal });
    }));
    console.log(await isKept(() => contended(async (hold) => {
      setInterval(console.log, 60_000);
      await locks.getLock('k').forceUnlock();
    }).catch(async (loss) => (await locks.getLock('k').withLock(() => {}), loss))));
    console.log(await isKept(async () => {
      const own = redis.duplicate();
      const client = require('./dist').createLockClient(own, { maxBlockMs: 0 });
      await client.getLock('own').withLock(() => {});
      await client.shutdown();
      await own.quit();
      return own;
    }));
    process.exit();`;
  const child = stage.program(program, {}, ['--expose-gc']);
  expect([await child.ended, child.output]).toEqual([0, 'false\nfalse\nfalse\nfalse\n']);
});
