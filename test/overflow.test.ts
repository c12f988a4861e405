// A crowd of renewals, which must not fill the application's connection. The clock is fake, so no lease ends by chance.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { driverFor } from '@relatch/adapters';
import { FakeClock } from './support/fake-clock';
import { countCalls, eventually, inParallel, scenesFor } from './support/stage';

const scene = scenesFor(['node-redis']);
const LOCKS = 1100;

/**
 * Has all of a client's locks fall due while its own connection gives no answers, and waits until each is renewed and
 * still valid. Resolves with how many renewals went on that connection before it answered again.
 */
async function renewCrowd(stage, redis, prepare = async () => {}) {
  const clock = new FakeClock();
  const sent = [];
  let gate = Promise.resolve();
  let openGate;
  const client = await stage.timedLocks({ clock }, { watchdogTimeoutMs: 3_000_000 }, () => {
    const driver = driverFor(redis, {});
    const send = driver.send.bind(driver);
    const gated = (command) => (sent.push(command.words), send(command).finally(() => gate));
    return Object.assign(driver, { send: gated });
  });
  const holds = await inParallel(LOCKS, (index) => client.getLock(`k${index}`).lock());
  await prepare();
  await stage.admin.config('RESETSTAT');
  gate = new Promise((resolve) => (openGate = resolve));
  await clock.advance(1_000_100);
  const crowd = countCalls(sent, 'renew');
  openGate();
  await eventually(async () => /cmdstat_pexpire:calls=(\d+)/.exec(await stage.admin.info('commandstats'))[1] >= LOCKS);
  expect(holds.filter((hold) => hold.isValid)).toHaveLength(LOCKS);
  return crowd;
}

scene("only so many go on the application's connection", async (stage) => {
  expect(await renewCrowd(stage, await stage.redis())).toBe(512);
});

scene('the rest come back to it if the server takes no other connection', async (stage) => {
  await renewCrowd(stage, await stage.redis(), () => stage.admin.config('SET', 'maxclients', '1'));
});

scene('none is lost through a connection that could not learn its database', async (stage) => {
  await stage.admin.acl('SETUSER', 'default', '-client');
  const redis = await stage.redis();
  await redis.select(2);
  await renewCrowd(stage, redis);
});

scene("a connection of the library's own writes a crowd in a few turns, however slow they are", async (stage) => {
  const closer = new AbortController();
  stage.onClose(() => closer.abort());
  const events = { signal: closer.signal, onMessage() {}, onClose() {} };
  const socket = await driverFor(await stage.redis(), {}).open('', events);
  let [answers, turns] = [0, 0];
  const all = inParallel(150, () => socket.send(['exists', 'k'.repeat(20_000)]).then(() => answers++));
  // oxlint-disable-next-line no-unmodified-loop-condition
  for (; answers < 150; turns++) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    await nextTurn();
  }
  await all;
  expect(turns).toBeLessThan(140);
});
