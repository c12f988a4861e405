// Reading the stack neither needs the application's `Error`, nor changes it.
import * as stack from '../../packages/core/src/ownership/stack';
import { scenesFor } from '../support/stage';

const scene = scenesFor(['ioredis']);

/** Prints the hold count of a call that is awaited, and of one that is left behind. */
const NESTING = `
  const lock = locks.getLock('k');
  const count = async () => (await sleep(1), await lock.withLock(() => lock.getHoldCount()));
  await lock.lock();
  const leftBehind = count();
  for await (const each of [count()]) console.log(each);
  await sleep(50);
  await lock.unlock();
  console.log(await leftBehind);`;

async function outputOf(stage, body, nodeFlags = []) {
  const child = stage.program(`${body}; process.exit();`, {}, ['--no-warnings', ...nodeFlags]);
  await child.ended;
  return child.output.trim().split('\n');
}

scene('neither an empty hold nor the end of a re-entry reads the stack', async (stage) => {
  const lock = (await stage.locks()).getLock('k');
  const readings = jest.spyOn(stack, 'readStack');
  stage.onClose(() => readings.mockRestore());
  const readingsOfUnlock = async () => {
    await lock.lock();
    readings.mockClear();
    await lock.unlock();
    return readings.mock.calls.length;
  };
  expect([await readingsOfUnlock(), await lock.withLock(readingsOfUnlock)]).toEqual([0, 0]);
});

scene('the timer hook stays on between holds that follow each other, and goes off after the last', async (stage) => {
  const body = `
    const hooks = Object.getPrototypeOf(require('node:async_hooks').createHook({}));
    const lock = locks.getLock('k');
    const calls = [];
    await lock.withLock(() => {});
    for (let job = 0; job < 100; job++) await null;
    for (const name of ['enable', 'disable']) {
      const original = hooks[name];
      hooks[name] = function () { return calls.push(name), original.call(this); };
    }
    for (let turn = 0; turn < 20; turn++) await lock.withLock(() => redis.ping());
    for (let job = 0; job < 100; job++) await null;
    console.log(calls.join())`;
  expect(await outputOf(stage, body)).toEqual(['enable,disable']);
});

scene('a waiter turns the timer hook on before it sleeps, and a busy process turns it off again', async (stage) => {
  await (await stage.locks()).getLock('k').lock();
  const body = `
    const hooks = Object.getPrototypeOf(require('node:async_hooks').createHook({}));
    const enabled = new Promise((done) => {
      const { enable, disable } = hooks;
      hooks.enable = function () { return done(), enable.call(this); };
      hooks.disable = function () { return console.log('off'), disable.call(this); };
    });
    void locks.getLock('k').lock();
    await enabled;
    for (let job = 0; job < 100; job++) await null`;
  expect(await outputOf(stage, body)).toEqual(['off']);
});

scene('ownership works with no stack traces', async (stage) => {
  expect(await outputOf(stage, NESTING, ['--stack-trace-limit=0', '--enable-source-maps'])).toEqual(['2', '1']);
});

// ioredis itself cannot run with them.
scenesFor(['node-redis'])('ownership works with frozen intrinsics', async (stage) => {
  const body = NESTING.replace('for await (const each of [count()]) console.log(each)', 'console.log(await count())');
  expect(await outputOf(stage, body, ['--frozen-intrinsics'])).toEqual(['2', '1']);
});

scene("the application's formatter of stacks is never touched, and Promise is left as it was", async (stage) => {
  const body = `
    let uses = 0;
    Object.defineProperty(Error, 'prepareStackTrace', { get: () => () => 'own', set: () => uses++ });
    ${NESTING}
    const { value, writable } = Object.getOwnPropertyDescriptor(Promise.prototype, 'constructor');
    console.log(new Error().stack, uses, value === Promise, writable);`;
  expect(await outputOf(stage, body)).toEqual(['2', '1', 'own 0 true true']);
});
