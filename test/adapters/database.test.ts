// Locks are in the database that the application has selected, or else they fail.
import { drive, whoAmI } from '../support/connections';
import { Endpoint } from '../support/endpoint';
import { startServer } from '../support/server';
import { EVERY_CLIENT, eventually, inParallel, scenesFor } from '../support/stage';

const onNodeRedis = scenesFor(EVERY_CLIENT.filter((client) => client.startsWith('node-redis')));
const databasesInUse = async ({ admin }) => (await admin.info('keyspace')).match(/db\d+:keys=\d+/g);

async function restricted(stage, rules) {
  await stage.admin.acl('SETUSER', 'app', 'on', '>secret', '~k*', '&*', '+@all', ...rules);
  const redis = await stage.redis(stage.target, { username: 'app', password: 'secret' });
  await redis.select(2);
  return redis;
}

scenesFor(EVERY_CLIENT)('without CLIENT INFO, a new connection is in the same database', async (stage) => {
  const clients = await inParallel(2, () => restricted(stage, ['-client']));
  const [one, other] = clients.map((redis) => stage.adopt(redis).getLock('k'));
  const hold = await one.lock();
  expect(await other.tryLock()).toBeNull();
  await stage.admin.client('KILL', 'USER', 'app');
  await eventually(() => other.isLocked());
  expect([await other.tryLock(), hold.isValid, await databasesInUse(stage)]).toEqual([null, true, ['db2:keys=1']]);
  // ioredis selects again as it reconnects, and leaves a rejection unhandled if it is closed meanwhile.
  for (const redis of clients) await eventually(() => redis.ping());
});

onNodeRedis('without SET, CLIENT INFO tells it', async (stage) => {
  await stage
    .adopt(await restricted(stage, ['-set']))
    .getLock('k')
    .lock();
  expect(await databasesInUse(stage)).toEqual(['db2:keys=1']);
});

onNodeRedis('without either, the client tells it, or nothing is granted', async (stage) => {
  const taking = stage
    .adopt(await restricted(stage, ['-client', '-set']))
    .getLock('k')
    .lock();
  if (stage.client === 'node-redis 4') await expect(taking).rejects.toThrow(/which database.*CLIENT INFO/);
  else await taking;
  expect(await databasesInUse(stage)).toEqual(stage.client === 'node-redis 4' ? null : ['db2:keys=1']);
});

onNodeRedis('a SELECT through sendCommand counts, though it came before the lock client', async (stage) => {
  const redis = await stage.redis(stage.target, { database: 1 });
  await redis.sendCommand(['SELECT', '5']);
  expect((await whoAmI(await drive(stage, redis).open()))[0]).toBe('5');
});

onNodeRedis('it is found though the address moved before the first call', async (stage) => {
  const [address, successor] = await Promise.all([Endpoint.start(stage, stage.target), startServer(stage)]);
  const redis = await stage.redis(address);
  await redis.select(2);
  address.switchTo(successor);
  await stage.adopt(redis, { commandTimeoutMs: 5000 }).getLock('k').lock();
  expect(await databasesInUse(successor)).toEqual(['db2:keys=1']);
});

scenesFor(['node-redis'])('a marker that is not found leaves no lock in the last database', async (stage) => {
  const [address, successor] = await Promise.all([Endpoint.start(stage, stage.target), startServer(stage)]);
  const redis = await stage.redis(address);
  await stage.admin.acl('SETUSER', 'default', '-client');
  address.switchTo(successor);
  await stage.adopt(redis, { commandTimeoutMs: 5000 }).getLock('k').lock();
  expect(await databasesInUse(successor)).toEqual(['db0:keys=1']);
});

const SELECTS = {
  'through sendCommand': (redis) => redis.sendCommand(['select', '2']),
  'in a transaction': (redis) => redis.multi().select(2).exec(),
  'in a pipeline': (redis) => redis.multi().select(2).execAsPipeline(),
  'that is not awaited': (redis) => void redis.select(2),
  'in a pipeline that fails after it': (redis) =>
    expect(redis.multi().select(2).addCommand(['nonsense']).execAsPipeline()).rejects.toThrow(),
  'and one in a transaction that WATCH aborts': async (redis) => {
    await redis.select(2);
    await redis.watch('watched');
    await redis.set('watched', '1');
    await redis.del('watched');
    await expect(redis.multi().select(3).exec()).rejects.toThrow();
  },
  'and two at once that fail': async (redis) => {
    await redis.select(2);
    await Promise.allSettled([redis.select(98), redis.select(99)]);
  },
  'and one that fails': async (redis) => {
    await redis.select(2);
    await expect(redis.select(99)).rejects.toThrow(/out of range/);
  },
};

for (const [title, select] of Object.entries(SELECTS)) {
  onNodeRedis(`after the first call and a SELECT ${title}, a lock excludes that database's peers`, async (stage) => {
    const [redis, peer] = await inParallel(2, () => stage.redis());
    await peer.select(2);
    await stage.adopt(peer).getLock('k').lock();
    const lock = stage.adopt(redis).getLock('k');
    expect(await lock.isLocked()).toBe(false);
    await select(redis);
    expect([await lock.tryLock(), await databasesInUse(stage)]).toEqual([null, ['db2:keys=1']]);
  });
}

scenesFor(['node-redis 4'])('a first call behind a BLPOP fails, and the database is not guessed', async (stage) => {
  const redis = await stage.redis();
  await redis.select(2);
  const popping = redis.blPop('jobs', 0);
  const lock = stage.adopt(redis, { commandTimeoutMs: 1500 }).getLock('k');
  await expect(lock.tryLock()).rejects.toMatchObject({ code: 'REDIS_UNAVAILABLE' });
  expect(await databasesInUse(stage)).toBeNull();
  await stage.admin.multi().select(2).rpush('jobs', 'one').exec();
  await popping;
  expect(await lock.withLock(() => stage.admin.exists('k'))).toBe(1);
});

scenesFor(EVERY_CLIENT)('locks and listLocks follow each SELECT', async (stage) => {
  const redis = await stage.redis();
  const locks = stage.adopt(redis);
  for (const database of [5, 0, 3]) {
    await redis.select(database);
    await locks.getLock(`in ${database}`).lock();
    const names = [];
    for await (const { name } of locks.listLocks()) names.push(name);
    expect(names).toEqual([`in ${database}`]);
  }
});
