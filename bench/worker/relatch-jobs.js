// What only Relatch is asked to do.
const { AsyncLocalStorage } = require('node:async_hooks');
const { inParallel, sleep } = require('../../test/support/scope');

const AT_ONCE = 1000;
const AWAITS_PER_CLOCK_READ = 10_000;

const storage = new AsyncLocalStorage();
const holds = [];
let waiters;

/** The pause lets go of what the last job's callbacks still point to. */
async function weighHeap() {
  globalThis.gc();
  await sleep(50);
  globalThis.gc();
  return { bytes: process.memoryUsage().heapUsed };
}

async function holdMany({ locks }, { name, count }) {
  while (holds.length < count) {
    const lockNext = (index) => locks.getLock(`${name}:${holds.length + index}`).lock();
    holds.push(...(await inParallel(Math.min(AT_ONCE, count - holds.length), lockNext)));
  }
}

function countValid() {
  return { valid: holds.filter((hold) => hold.isValid).length };
}

/** A hold that was lost refuses its release, and `countValid` has told of those. */
async function releaseAll() {
  while (holds.length > 0) await Promise.allSettled(holds.splice(0, AT_ONCE).map((hold) => hold.release()));
}

function startWaiters({ cycle }, { name, count, names }) {
  waiters = inParallel(count, (index) => cycle(`${name}:${index % names}`));
}

async function untilWaitedFor({ locks }, { name }) {
  const isWaitedFor = ({ queued, waitingClients }) => queued > 0 || waitingClients > 0;
  while (!isWaitedFor(await locks.getLock(name).inspect())) await sleep(1);
}

async function finishWaiters() {
  await waiters;
  waiters = undefined;
}

async function awaitInLoop(durationMs) {
  const step = async () => {};
  const startedAt = performance.now();
  let awaits = 0;
  while (performance.now() - startedAt < durationMs) {
    for (let index = 0; index < AWAITS_PER_CLOCK_READ; index++) await step();
    awaits += AWAITS_PER_CLOCK_READ;
  }
  return { nanoseconds: ((performance.now() - startedAt) * 1e6) / awaits };
}

/** The hooks are on for as long as a client exists, and affect the whole process: each situation needs its own. */
function timeAwaits({ locks }, { name, situation, durationMs }) {
  const loop = () => awaitInLoop(durationMs);
  return {
    unhooked: () => locks.shutdown().then(loop),
    outside: () =>
      locks
        .getLock(name)
        .withLock(() => {})
        .then(loop),
    inside: () => locks.getLock(name).withLock(loop),
    storage: () => locks.shutdown().then(() => storage.run({}, loop)),
  }[situation]();
}

module.exports = {
  countValid,
  finishWaiters,
  holdMany,
  releaseAll,
  startWaiters,
  timeAwaits,
  untilWaitedFor,
  weighHeap,
};
