// What needs another program: redlock, the command, and the renewal thread of the built package.
import { join } from 'node:path';
import { startProcess } from '../support/server';
import { eventually, inParallel, Room } from '../support/stage';
import { quorumScene } from './scenes';

const Redlock = require('redlock');

const DIST = join(__dirname, '../../dist');

function node(stage, args, env = {}) {
  const child = Object.assign(startProcess(stage, process.execPath, args, { env: { ...process.env, ...env } }), {
    out: '',
  });
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (child.out += text));
  return Object.assign(child, { result: child.ended.then((status) => ({ status, out: child.out })) });
}

function program({ stage, servers }, options, body) {
  const settings = JSON.stringify([servers.map(({ url }) => url), options]);
  const source = `const locks = require(${JSON.stringify(DIST)}).createLockClient(...${settings});
    const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    (async () => { ${body} })();`;
  return node(stage, ['-e', source]);
}

quorumScene("a simple lock and redlock's exclude each other", async (quorum) => {
  const connections = await Promise.all(quorum.servers.map((server) => quorum.stage.redis(server)));
  const lock = (await quorum.client({ wakeUp: 'poll' })).getSimpleLock('k');
  const once = new Redlock(connections, { retryCount: 0 });
  const theirs = await once.lock('k', 60_000);
  expect(await lock.tryLock()).toBeNull();
  await theirs.unlock();
  await lock.withLock(() => expect(once.lock('k', 60_000)).rejects.toThrow(/attempts/));

  const [room, patient] = [new Room(), new Redlock(connections, { retryCount: -1, retryDelay: 5, retryJitter: 5 })];
  await inParallel(4, async (index) => {
    for (let turn = 0; turn < 5; turn++) {
      if (index % 2) await lock.withLock(room.visit);
      else await patient.lock('k', 60_000).then((held) => room.visit().then(() => held.unlock()));
    }
  });
  expect(room.most).toBe(1);
});

quorumScene('the command takes several URLs, of which a majority must answer', async (quorum) => {
  const { stage, servers } = quorum;
  const REDIS_URL = servers.map(({ url }) => url).join(',');
  const relatch = (...args) => node(stage, [join(DIST, 'cli.js'), ...args], { REDIS_URL }).result;
  const hold = await (await quorum.client()).getLock('k').lock({ label: 'import' });
  await quorum.untilCopies('111');
  await servers[0].stop();
  const flags = servers.flatMap(({ url }) => ['--url', url]);
  expect(await relatch('list', ...flags)).toMatchObject({ status: 0, out: expect.stringMatching(/^k /m) });
  expect((await relatch('run', 'k', '--', 'true')).status).toBe(75);
  expect((await relatch('unlock', 'k', '--yes')).status).toBe(0);
  await eventually(() => hold.signal.aborted);
  expect(await relatch('run', 'k', '--', 'echo', 'ran')).toEqual({ status: 0, out: 'ran\n' });
  await servers[1].stop();
  expect(await relatch('show', 'k')).toMatchObject({
    status: 69,
    out: expect.stringMatching(/Cannot reach.*Cannot reach/),
  });
});

quorumScene('the thread renews on a majority, and hears of a removal', async (quorum) => {
  await quorum.servers[0].stop();
  const child = program(
    quorum,
    { watchdogTimeoutMs: 4000 },
    `const [kept, removed] = [await locks.getLock('kept').lock(), await locks.getLock('k').lock({ leaseMs: 60000 })];
    console.log('held');
    block(4500);
    console.log(kept.isValid, removed.isValid);
    process.exit();`,
  );
  await eventually(() => child.out.includes('held'));
  await Promise.all(quorum.servers.slice(1).map(({ admin }) => admin.del('k')));
  expect((await child.result).out).toBe('held\ntrue false\n');
});

quorumScene('an exit cuts the lease on every server', async (quorum) => {
  const child = program(quorum, {}, `await locks.getLock('k').lock(); setTimeout(() => process.exit(), 700);`);
  expect(await child.result).toEqual({ status: 0, out: '' });
  for (const { admin } of quorum.servers) expect(await admin.pttl('k')).toBeLessThanOrEqual(1000);
});

quorumScene('a dead server does not keep a finished program alive', async (quorum) => {
  await quorum.servers[0].stop();
  const child = program(
    quorum,
    { commandTimeoutMs: 600_000 },
    `await locks.getLock('k').withLock(() => console.log('done'));`,
  );
  expect(await child.result).toEqual({ status: 0, out: 'done\n' });
});

quorumScene('nor does the undo of a try that found the lock busy', async (quorum) => {
  await quorum.servers[0].stop();
  await Promise.all([quorum.occupy(1), quorum.occupy(2)]);
  const child = program(quorum, { commandTimeoutMs: 600_000 }, `console.log(await locks.getLock('k').tryLock());`);
  await eventually(() => child.exitCode !== null);
  expect(await child.result).toEqual({ status: 0, out: 'null\n' });
});
