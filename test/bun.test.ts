// Runs where BUN names the binary, as it does in CI.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { BOTH_CLIENTS, scenesFor } from './support/stage';

const program = (client, { host, port }) => `
  const { connect, disconnect } = require('./test/support/clients');
  const { inParallel, Scope, sleep } = require('./test/support/scope');
  const redis = await connect(new Scope(), '${client}', { host: '${host}', port: ${port} });
  const locks = require('./dist').createLockClient(redis);
  const lock = locks.getLock('k');
  let [inside, most] = [0, 0];
  const visit = async () => ((most = Math.max(most, ++inside)), await sleep(2), inside--);

  await inParallel(5, () => lock.withLock(() => inParallel(2, () => locks.getLock('k').withLock(visit))));
  await inParallel(5, async () => (await lock.lock(), await visit(), await lock.unlock()));
  const hold = await lock.lock();
  const bare = await locks.getLock('k').tryLock();
  const lent = await hold.run(() => lock.withLock(() => lock.getHoldCount()));
  const fromTimer = await hold.run(() => new Promise((done) => setTimeout(() => done(lock.getHoldCount()))));
  await hold.release();
  console.log(JSON.stringify({ most, bare, lent, fromTimer, isLocked: await lock.isLocked() }));
  await locks.shutdown();
  await disconnect(redis);`;

(process.env.BUN ? describe : describe.skip)('on Bun', () => {
  scenesFor(BOTH_CLIENTS)('callbacks exclude and nest, and a bare lock excludes but does not nest', async (stage) => {
    const args = ['-e', program(stage.client, stage.target)];
    const { stdout } = await promisify(execFile)(process.env.BUN, args, { cwd: `${__dirname}/..` });
    expect(JSON.parse(stdout)).toEqual({ most: 1, bare: null, lent: 2, fromTimer: 1, isLocked: false });
  });
});
