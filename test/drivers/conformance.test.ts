// The exported checks pass on our own drivers, and fail on drivers that are wrong.
import { driverFor } from '@relatch/adapters';
import { driverChecks } from '../../packages/client/src/conformance';
import { connect, libraryOf } from '../support/clients';
import { startCluster, startReplica, startSentinel } from '../support/deployments';
import { EVERY_CLIENT, Stage } from '../support/stage';

const stage = new Stage('ioredis');
let cluster;
let replicated;

beforeAll(async () => {
  EVERY_CLIENT.forEach(libraryOf);
  [cluster, replicated] = await Promise.all([startCluster(stage), new Stage('ioredis').start(), stage.start()]);
  stage.onClose(() => replicated.close());
  await startReplica(replicated, replicated.target);
});
afterAll(() => stage.close());

const refusedUrl = () => stage.target.url.replace('//', '//nobody:wrong@');
const sendOnly = (redis) => ({ send: ({ words }) => redis.call(...words) });

/** The names of the checks that fail, with the reason. One Redis client serves them all. */
async function failures(connection, { connectRefused, only = /./ } = {}) {
  const checks = driverChecks({ connect: () => connection, connectRefused }).filter(({ name }) => only.test(name));
  const results = await Promise.all(checks.map(({ name, run }) => run().catch((error) => `${name}: ${error.message}`)));
  expect(checks).not.toEqual([]);
  return results.filter(Boolean);
}

const SUBJECTS = {
  ...Object.fromEntries(EVERY_CLIENT.map((client) => [client, () => connect(stage, client, stage.target)])),
  'ioredis, with a prefix, a database and a replica': () => replicated.redis(undefined, { keyPrefix: 'app:', db: 2 }),
  'ioredis, cluster': () => connect(stage, 'ioredis', cluster),
  'node-redis, cluster': () => connect(stage, 'node-redis', cluster),
  'node-redis, pool': () => connect(stage, 'node-redis', stage.target, { pool: { minimum: 2 } }),
  'ioredis, Sentinel': async () => connect(stage, 'ioredis', await startSentinel(stage)),
  'a URL of a cluster': () => cluster.nodes[0].url,
  'send alone': async () => sendOnly(await stage.redis()),
};

test.concurrent.each(Object.keys(SUBJECTS))('%s conforms', async (title) => {
  expect(await failures(await SUBJECTS[title]())).toEqual([]);
});

test.concurrent('a URL conforms', async () => {
  expect(await failures(stage.target.url, { connectRefused: refusedUrl })).toEqual([]);
});

describe('the checks catch a driver that', () => {
  const hideMessage = (failure) => Promise.reject(new Error('Request failed', { cause: failure }));

  test('rewrites errors', async () => {
    const { send } = sendOnly(await stage.redis());
    const driver = { send: (command) => send(command).catch(hideMessage) };
    expect(await failures(driver, { only: /^send/ })).toEqual([expect.stringMatching(/own message/)]);
  });

  test('adds a prefix', async () => {
    const driver = sendOnly(await stage.redis(stage.target, { keyPrefix: 'app:' }));
    expect(await failures(driver, { only: /^send/ })).toEqual([expect.stringMatching(/no prefix/)]);
  });

  test('gives buffers', async () => {
    const redis = await stage.redis();
    const driver = { send: ({ words }) => redis.callBuffer(...words) };
    expect(await failures(driver, { only: /strings, integers/ })).toHaveLength(1);
  });

  test('opens sockets that reconnect, or are in another database', async () => {
    const own = driverFor(await stage.redis(stage.target, { db: 1 }));
    const open = async () => {
      const redis = await stage.redis();
      return { send: (words) => redis.call(...words) };
    };
    expect(await failures({ send: own.send, open }, { only: /never reconnects|in the database/ })).toEqual([
      expect.stringMatching(/in the database/),
      expect.stringMatching(/from another connection/),
    ]);
  });
});
