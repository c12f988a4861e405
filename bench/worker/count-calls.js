// Counts the calls of the built package's functions with V8's precise coverage, and prints them for each cycle.
const { readFileSync } = require('node:fs');
const { Session } = require('node:inspector/promises');
const { dirname, relative } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { pathToFileURL } = require('node:url');
const Redis = require('ioredis');

const [url, workload, cycles] = process.argv.slice(2);
const DIST = pathToFileURL(dirname(require.resolve('relatch'))).href;
/** Time for the other client to join the queue. */
const HOLD_MS = 3;

/** Each takes two lock clients, and makes `count` cycles. */
const WORKLOADS = {
  async free([locks], count) {
    for (let cycle = 0; cycle < count; cycle++) {
      const lock = locks.getLock(`calls:${cycle}`);
      await lock.lock();
      await lock.unlock();
    }
  },
  async handOff(clients, count) {
    async function takeTurns(locks) {
      for (let turn = 0; turn < count / clients.length; turn++) {
        const lock = locks.getLock('calls:hand-off');
        await lock.lock();
        await sleep(HOLD_MS);
        await lock.unlock();
      }
    }
    await Promise.all(clients.map(takeTurns));
  },
};

/** The bundler marks where each source file begins. */
function functionsOf({ url: script, functions }) {
  const code = readFileSync(new URL(script), 'utf8');
  const regions = [...code.matchAll(/^\/\/#region (?:packages\/)?(.*)/gm)];
  return functions.map(({ functionName, ranges: [{ startOffset, count }] }) => ({
    name: functionName || '(anonymous)',
    file: regions.findLast(({ index }) => index <= startOffset)?.[1] ?? relative(DIST, script),
    calls: count / Number(cycles),
  }));
}

async function main() {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  // Before the package loads, since V8 may not count a function that it has compiled already.
  await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: false });
  const { createLockClient } = require('relatch');
  const clients = [createLockClient(new Redis(url)), createLockClient(new Redis(url))];
  async function count() {
    await WORKLOADS[workload](clients, Number(cycles));
    return (await session.post('Profiler.takePreciseCoverage')).result;
  }

  // Taking the coverage resets it, so the first run is the warm-up.
  await count();
  const scripts = (await count()).filter((script) => script.url.startsWith(`${DIST}/`));
  const called = scripts.flatMap(functionsOf).filter(({ calls }) => calls > 0);
  process.stdout.write(JSON.stringify(called), () => process.exit());
}

void main();
