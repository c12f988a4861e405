// Takes a process's first lock, and prints what that and a blocked event loop cost.
const Redis = require('ioredis');
const { createLockClient } = require('relatch');
const { sleep } = require('../../test/support/scope');

const [url, maxBlockMs] = process.argv.slice(2);
const LEASE_MS = 1500;
const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
const megabytes = () => (globalThis.gc(), process.memoryUsage.rss() / 1e6);

async function main() {
  const locks = createLockClient(new Redis(url), { watchdogTimeoutMs: LEASE_MS, maxBlockMs: Number(maxBlockMs) });
  const lock = locks.getLock(`first:${process.pid}`);
  // A fixed lease needs no thread.
  await lock.withLock(() => {}, { leaseMs: LEASE_MS });
  const before = { megabytes: megabytes(), cpuMs: cpuMs(), time: performance.now() };
  await lock.lock();
  const firstLockMs = performance.now() - before.time;
  await sleep(400);
  const startCpuMs = cpuMs() - before.cpuMs;
  const standingBy = megabytes() - before.megabytes;
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, LEASE_MS);
  console.log(JSON.stringify({ firstLockMs, startCpuMs, standingBy, renewing: megabytes() - before.megabytes }));
  process.exit();
}

void main();
