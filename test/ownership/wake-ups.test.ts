// A helper may wake another task while its hold is on the way to its caller. Every stack of two such helpers is tried.
import { inParallel, scenesFor, sleep } from '../support/stage';

const scene = scenesFor(['ioredis']);

const pause = () => new Promise((resolve) => setTimeout(resolve, 1));
const never = () => new Promise(() => {});
const executor = (body) => new Promise(body);

/** Each passes on what `inner` gives, and calls `wake` on the way. */
const HELPERS = {
  'await, wake': async (inner, wake) => (await inner(), wake()),
  'await, wake, await': async (inner, wake) => (await inner(), wake(), await pause()),
  'await, wake, return a promise': async (inner, wake) => (await inner(), wake(), pause()),
  'then(wake)': (inner, wake) => inner().then(wake),
  'finally(wake)': (inner, wake) => inner().finally(wake),
  'race, then(wake)': (inner, wake) => Promise.race([inner(), never()]).then(wake),
  'all, then(wake)': (inner, wake) => Promise.all([inner(), pause()]).then(wake),
  'all of it twice, then(wake)': (inner, wake) => {
    const result = inner();
    return Promise.all([result.then(), result.then(), pause()]).then(wake);
  },
  'executor: await, wake, resolve': (inner, wake) => executor(async (resolve) => (await inner(), wake(), resolve())),
  'executor: await, resolve, wake': (inner, wake) => executor(async (resolve) => (await inner(), resolve(), wake())),
  'executor: then(wake, resolve)': (inner, wake) => executor((resolve) => inner().then(() => (wake(), resolve()))),
  'executor: then(wake, resolve).catch': (inner, wake) =>
    executor((resolve, reject) =>
      inner()
        .then(() => (wake(), resolve()))
        .catch(reject),
    ),
  'executor: then(resolve, wake).catch': (inner, wake) =>
    executor((resolve, reject) =>
      inner()
        .then(() => (resolve(), wake()))
        .catch(reject),
    ),
  'executor: then(resolve).finally(wake)': (inner, wake) => executor((resolve) => inner().then(resolve).finally(wake)),
};

const TITLES = Object.keys(HELPERS);
const STACKS = TITLES.flatMap((waker) =>
  TITLES.flatMap((other) => [
    { outer: waker, inner: other, wakes: 'outer' },
    { outer: other, inner: waker, wakes: 'inner' },
  ]),
);

/** Resolves with what went wrong, if anything did. */
async function faultsOf(locks, name, { outer, inner, wakes }) {
  // A new object each time, since an object's one hold could be released without ownership.
  const lock = () => locks.getLock(name);
  const faults = [];
  let wake, noteReturn;
  const woken = new Promise((resolve) => (wake = resolve));
  const returned = new Promise((resolve) => (noteReturn = resolve));
  const wakeIn = (layer) => (wakes === layer ? wake : () => {});

  const stranger = locks.detach(async () => {
    await woken;
    await lock().tryWithLock(() => faults.push('the stranger got in at once'));
    await returned;
    await lock().tryWithLock(() => faults.push('the stranger got in later'));
    try {
      await lock().lock({ waitMs: 0 });
    } catch {
      // As the `finally` of a `lock()` that has failed does.
      await lock()
        .unlock()
        .catch(() => {});
    }
  });
  await locks.detach(async () => {
    await HELPERS[outer](() => HELPERS[inner](() => lock().lock(), wakeIn('inner')), wakeIn('outer'));
    noteReturn();
    await stranger;
    if (!(await lock().isLocked())) faults.push('the stranger freed it');
    await lock()
      .withLock(() => {}, { waitMs: 0 })
      .catch(() => faults.push('the caller could not re-enter'));
    await lock()
      .unlock()
      .catch(() => faults.push('the caller could not unlock'));
  });
  return faults.length > 0 ? [`${inner} | ${outer} | ${wakes} wakes: ${faults.join(', ')}`] : [];
}

scene('a task that a helper wakes neither enters nor unlocks, and the caller does both', async (stage) => {
  const locks = await stage.locks();
  const faults = await inParallel(STACKS.length, (index) => faultsOf(locks, `k${index}`, STACKS[index]));
  expect(faults.flat()).toEqual([]);
});

scene('a nested call waits while a woken task may be the holder, and enters once that has ended', async (stage) => {
  const locks = await stage.locks();
  const events = [];
  let wake;
  const woken = new Promise((resolve) => (wake = resolve));
  void locks.detach(async () => {
    await woken;
    await sleep(100);
    events.push('the stranger ends');
  });
  await HELPERS['executor: await, wake, resolve'](() => locks.getLock('k').lock(), wake);
  await locks.getLock('k').withLock(() => events.push('the caller re-enters'), { waitMs: 10_000 });
  expect(events).toEqual(['the stranger ends', 'the caller re-enters']);
});
