// Servers that refuse something. The lock works, or fails clearly and leaves nothing.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { nest, ONE_VICTIM, sortedCodes, visit } from '../deadlocks/support';
import { startCluster, startReplica } from '../support/deployments';
import { KINDS } from '../support/kinds';
import { freePort, HOST, scratchDirectory, serverVersion, startProcess, startServer } from '../support/server';
import {
  aborted,
  bareScene,
  BOTH_CLIENTS,
  eventually,
  failsWith,
  inParallel,
  Room,
  scenesFor,
  sleep,
} from '../support/stage';
import { concurrentScene } from './failover/scenes';

const scene = scenesFor(BOTH_CLIENTS);

async function asUser(stage, rights, options = {}) {
  await stage.admin.acl('SETUSER', 'app', 'reset', 'on', '>secret', ...rights);
  return () => stage.locks({ redis: { username: 'app', password: 'secret' }, ...options });
}

async function expectExclusion(clients, get = KINDS.plain.get) {
  const room = new Room();
  await inParallel(4, (index) => get(clients[index % 2], 'k').withLock(room.visit));
  expect(room.most).toBe(1);
}

function catchWarnings(stage) {
  const spy = jest.spyOn(process, 'emitWarning').mockImplementation(() => {});
  stage.onClose(() => spy.mockRestore());
  return () => spy.mock.calls.map(([message]) => message);
}

scene('a user with one key prefix and no channels can use all but readers and fencing', async (stage) => {
  const clients = await inParallel(2, await asUser(stage, ['~app:*', 'resetchannels', '+@all'], { keyPrefix: 'app:' }));
  for (const kind of ['plain', 'fair', 'multi', 'simple', 'semaphore']) await expectExclusion(clients, KINDS[kind].get);
  await expect(clients[0].getFencedLock('k').lock()).rejects.toThrow(/NOPERM.*rights/);
  await stage.untilEmpty();
});

function documentedRights() {
  const page = readFileSync(`${__dirname}/../../docs/deployments.md`, 'utf8');
  const rights = /ACL SETUSER app on >\S+ (.*?)\n```/s.exec(page)[1].split(/\s+/);
  if (serverVersion() >= 7) return rights;
  return ['resetchannels', ...rights.filter((right) => !/^\+s(subscribe|unsubscribe|publish)$/.test(right))];
}

/** What the servers have refused, apart from what the Redis clients send of their own accord. */
async function denials(servers) {
  const entries = (await Promise.all(servers.map(({ admin }) => admin.acl('LOG')))).flat();
  return entries.map((entry) => entry[entry.indexOf('object') + 1]).filter((object) => !/^client\b/.test(object));
}

async function useEverything(clients) {
  for (const { get, rival = get } of Object.values(KINDS)) {
    await expectExclusion(clients, rival);
    await get(clients[0], 'k').withLock(() => clients[1].listLocks().next());
    await get(clients[0], 'k').forceUnlock();
  }
  const latch = clients[0].getCountDownLatch('k');
  await latch.trySetCount(2);
  await Promise.all([latch.wait(), sleep(50).then(() => inParallel(2, () => latch.countDown()))]);
}

bareScene(
  'the rights in the docs end a deadlock, on a server that has a replica and evicts',
  'ioredis',
  async (stage) => {
    await stage.start(['maxmemory 100mb', 'maxmemory-policy volatile-lru']);
    await startReplica(stage, stage.target);
    const [one, other] = await inParallel(2, await asUser(stage, documentedRights(), { keyPrefix: 'app:' }));
    const tasks = nest(
      [one.getSimpleLock('a'), visit(one.getLock('b'))],
      [other.getLock('b'), visit(other.getSimpleLock('a'))],
    );
    expect(await sortedCodes(tasks)).toEqual(ONE_VICTIM);
    expect(await denials([stage.target])).toEqual([]);
    await stage.untilEmpty();
  },
);

for (const policy of ['noeviction', 'volatile-lru']) {
  scene(`the rights in the docs are enough for everything, with ${policy}`, async (stage) => {
    await stage.admin.config('SET', 'maxmemory', '100mb');
    await stage.admin.config('SET', 'maxmemory-policy', policy);
    await startReplica(stage, stage.target);
    const warnings = catchWarnings(stage);
    await useEverything(await inParallel(2, await asUser(stage, documentedRights(), { keyPrefix: 'app:' })));
    expect([await denials([stage.target]), warnings()]).toEqual([[], []]);
  });
}

for (const client of BOTH_CLIENTS) {
  concurrentScene('the rights in the docs are enough on a cluster whose replica dies', [client], async (stage) => {
    const cluster = (stage.target = await startCluster(stage, { replicas: 1 }));
    // These are for the Redis client, which finds the masters.
    const rights = [...documentedRights(), '+cluster|slots', '+cluster|info', '+readonly'];
    for (const { admin } of cluster.nodes) await admin.acl('SETUSER', 'app', 'on', '>secret', ...rights);
    const user = { username: 'app', password: 'secret' };
    const redis = client === 'ioredis' ? user : { defaults: user };
    const clients = await inParallel(2, () => stage.locks({ redis, keyPrefix: 'app:' }));
    await useEverything(clients);
    const replica = await cluster.replicaOf(await cluster.masterOf('app:k'));
    await replica.stop();
    const outcome = await clients[0]
      .getLock('k')
      .withLock(() => 'entered', { waitMs: 15_000 })
      .catch((error) => error);
    expect([await denials(cluster.nodes.filter((node) => node !== replica)), outcome]).toEqual([[], 'entered']);
  });
}

for (const policy of ['noeviction', 'volatile-lru']) {
  // Redis 6.2 has no PEXPIRETIME.
  if (serverVersion() < 7) break;
  bareScene(`everything works without TIME, by the server's clock, with ${policy}`, 'ioredis', async (stage) => {
    await stage.start(['maxmemory 100mb', `maxmemory-policy ${policy}`]);
    const clients = await inParallel(
      2,
      await asUser(stage, [...documentedRights(), '-time', '+pexpiretime'], { keyPrefix: 'app:' }),
    );
    await useEverything(clients);
    expect(new Set(await denials([stage.target]))).toEqual(new Set(['time']));

    const before = Date.now();
    const token = await clients[0].getFencedLock('new').withLock((hold) => hold.token);
    expect(token / 1000).toBeGreaterThanOrEqual(before - 1);
    expect(token / 1000).toBeLessThanOrEqual(Date.now());
    await eventually(async () => (await stage.admin.keys('app:*')).length === 0);
  });
}

for (const policy of ['noeviction', 'volatile-lru']) {
  bareScene(`scripts touch only the keys that they declare, with ${policy}`, 'ioredis', async (stage) => {
    await stage.start(['maxmemory 100mb', `maxmemory-policy ${policy}`]);
    const monitor = await stage.monitor();
    const [touched, undeclared] = [new Set(), []];
    let declared = [];
    monitor.on('monitor', (_time, [command, ...args], source) => {
      if (command.startsWith('eval')) declared = args.slice(2, 2 + Number(args[1]));
      if (source !== 'lua' || /^(time|info|publish|pubsub)$/.test(command)) return;
      for (const key of /^(exists|del)$/.test(command) ? args : args.slice(0, 1)) {
        touched.add(key);
        if (!declared.includes(key)) undeclared.push(`${command} ${key}`);
      }
    });
    await useEverything(await inParallel(2, () => stage.locks()));
    await eventually(() => touched.has('k:relatch_round:{k}'));
    expect([touched.has('k:relatch_queue:{k}'), undeclared]).toEqual([true, []]);
  });
}

bareScene("every script on a cluster has a key, and so has the renewal thread's", 'ioredis', async (stage) => {
  stage.target = await startCluster(stage, { masters: 1 });
  const sent = await stage.record(stage.target.nodes[0]);
  const block = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3000)';
  const child = stage.program(
    `await locks.getLock('k').withLock(async () => { await sleep(500); ${block}; }); console.log('kept'); process.exit();`,
    { watchdogTimeoutMs: 2400 },
  );
  await child.ended;
  const keyCounts = (await sent()).filter(([command]) => command.startsWith('eval')).map((words) => words[2]);
  expect([child.output, keyCounts.includes('1'), keyCounts.includes('0')]).toEqual(['kept\n', true, false]);
});

scene('a forbidden key fails alone, though it shared a call', async (stage) => {
  const locks = await (await asUser(stage, ['~app:*', '+@all']))();
  const names = [...Array(20).keys()].map((index) => `app:${index}`);
  for (let round = 0; round < 3; round++) {
    const outcomes = await Promise.allSettled(
      [...names, 'other'].map((name) => locks.getLock(name).withLock(() => sleep(50))),
    );
    expect(outcomes.map(({ status }) => status).indexOf('rejected')).toBe(20);
  }
});

scene('a user who may not set expiry is not left with a lock that never ends', async (stage) => {
  const locks = await (await asUser(stage, ['~*', '+@all', '-pexpire']))();
  await failsWith(locks.getLock('k').lock(), 'REDIS_UNAVAILABLE');
  await stage.untilEmpty();
});

for (const command of ['wait', 'info']) {
  scene(`without ${command}, 'auto' warns once and works`, async (stage) => {
    await startReplica(stage, stage.target);
    const warnings = catchWarnings(stage);
    await stage.admin.acl('SETUSER', 'app', 'on', '>secret', '~*', '&*', '+@all', '-script', `-${command}`);
    const locks = await stage.locks({ redis: { username: 'app', password: 'secret', enableReadyCheck: false } });
    await expectExclusion([locks, locks]);
    expect(warnings()).toEqual([expect.stringMatching(/a failover could lose/)]);
  });
}

scene("when INFO names no role, 'auto' warns once and works", async (stage) => {
  const link = await stage.link();
  link.editReply = (bytes) => Buffer.from(bytes.toString('latin1').replaceAll('\nrole:', '\nmask:'), 'latin1');
  const warnings = catchWarnings(stage);
  const locks = await stage.locks({ via: link });
  await expectExclusion([locks, locks]);
  expect(warnings()).toEqual([expect.stringMatching(/would not say whether it has replicas/)]);
});

scene('where any key may be evicted, the client warns once and holders hear within seconds', async (stage) => {
  await stage.admin.config('SET', 'maxmemory', '100mb');
  await stage.admin.config('SET', 'maxmemory-policy', 'allkeys-lru');
  const warnings = catchWarnings(stage);
  const locks = await stage.locks({ watchdogTimeoutMs: 600_000 });
  const holds = [await locks.getLock('renewed').lock(), await locks.getLock('fixed').lock({ leaseMs: 600_000 })];
  await stage.admin.flushall();
  await eventually(() => holds.every(({ signal }) => signal.aborted), 5000);
  expect(warnings()).toEqual([expect.stringMatching(/may evict any key/)]);
});

scene('a blocked event loop is not taken for an outage', async (stage) => {
  const link = await stage.link();
  const lock = (await stage.locks({ via: link, commandTimeoutMs: 1000 })).getLock('k');
  await lock.withLock(() => {});
  link.replyDelayMs = 50;
  setTimeout(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1200), 10);
  expect(await lock.tryLock()).toMatchObject({ isValid: true });
});

scene('without WAIT, a number of replicas is an error even for a call that would wait', async (stage) => {
  await startReplica(stage, stage.target);
  const locks = await (await asUser(stage, ['~*', '+@all', '-wait'], { replicas: 1 }))();
  await expect(locks.getLock('k').lock()).rejects.toThrow(/no WAIT/);
  await stage.untilEmpty();
});

scene('out of memory, new locks fail, and held ones renew and release', async (stage) => {
  const locks = await stage.locks({ watchdogTimeoutMs: 1500 });
  await locks.getLock('held').lock();
  await locks.getLock('held').lock();
  const kinds = Object.entries(KINDS);
  const holds = await Promise.all(kinds.map(([kind, { get }]) => get(locks, `held ${kind}`).lock()));
  await stage.admin.config('SET', 'maxmemory', '1');
  for (const [kind, { get }] of kinds) await expect(get(locks, kind).lock()).rejects.toThrow(/OOM.*maxmemory/);
  await sleep(1600);
  await Promise.all(holds.map((hold) => hold.release()));
  await locks.getLock('held').unlock();
  await locks.getLock('held').unlock();
  expect(await stage.admin.keys('*')).toEqual(['redisson_lock_token:{held fenced}']);
});

scene('a read-only replica says to connect to the master', async (stage) => {
  const locks = await stage.locks({ via: await startReplica(stage, stage.target) });
  await expect(locks.getLock('k').lock()).rejects.toThrow(/READONLY.*Connect to the master/);
});

scene('a restart that loses the data is reported, and loading is waited out', async (stage) => {
  const locks = await stage.locks({ watchdogTimeoutMs: 3000, redis: { enableReadyCheck: false } });
  await stage.admin.eval("for i = 1, 300 do redis.call('set', 'data' .. i, string.rep('x', 2000)) end", 0);
  await stage.admin.config('SET', 'key-load-delay', '3000');
  // Redis 6.2 lacks this, and so is silent while it loads.
  if (serverVersion() >= 7) await stage.admin.config('SET', 'loading-process-events-interval-bytes', '1024');
  await stage.admin.config('REWRITE');
  await stage.admin.save();
  const hold = await locks.getLock('k').lock();
  await stage.target.stop();
  const restarted = stage.target.start();
  expect(await locks.getLock('other').withLock(() => 'entered')).toBe('entered');
  await restarted;
  expect((await aborted(hold.signal)).code).toBe('LOCK_LOST');
});

scene("an application's data is neither waited on nor changed", async (stage) => {
  await stage.admin.multi().set('text', 'x').hset('hash', 'a:1', 1).rpush('list', 'x').expire('list', 60).exec();
  await stage.admin.multi().hset('session', 'user', 'x').expire('session', 60).exec();
  const dump = () => Promise.all(['text', 'hash', 'list', 'session'].map((key) => stage.admin.dumpBuffer(key)));
  const before = await dump();
  const locks = await stage.locks();
  for (const { get } of Object.values(KINDS)) {
    for (const name of ['text', 'hash', 'list']) await failsWith(get(locks, name).lock(), 'KEY_CONFLICT');
    for (const name of ['text', 'hash', 'list', 'session'])
      await failsWith(get(locks, name).forceUnlock(), 'KEY_CONFLICT');
  }
  await failsWith(locks.getCountDownLatch('text').countDown(), 'KEY_CONFLICT');
  await eventually(async () => (await stage.admin.dbsize()) === 4);
  expect([await dump(), await stage.admin.pttl('hash')]).toEqual([before, -1]);
});

for (const client of BOTH_CLIENTS) {
  concurrentScene('a sharded service behind one address', [client], async (stage) => {
    [stage.target] = (await startCluster(stage, { masters: 1 })).nodes;
    const locks = await stage.locks({ watchdogTimeoutMs: 1500 });
    await inParallel(100, (index) => locks.getLock(`k${index}`).withLock(() => sleep(1600)));
    expect(await stage.target.admin.dbsize()).toBe(0);
  });

  bareScene('TLS, on the connections that the library opens too', client, async (stage) => {
    const directory = scratchDirectory(stage);
    const [key, cert, port] = [`${directory}/key.pem`, `${directory}/cert.pem`, await freePort()];
    const subject = ['-subj', '/CN=test', '-addext', `subjectAltName=IP:${HOST}`];
    execFileSync(
      'openssl',
      ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject],
      { stdio: 'ignore' },
    );
    await stage.start([`tls-port ${port}`, `tls-cert-file ${cert}`, `tls-key-file ${key}`, 'tls-auth-clients no']);
    await startReplica(stage, stage.target);
    const ca = readFileSync(cert);
    const redis = client === 'ioredis' ? { tls: { ca } } : { socket: { tls: true, ca } };
    const [owner, other] = await inParallel(2, () => stage.locks({ via: { host: HOST, port }, redis }));
    const hold = await owner.getLock('k').lock();
    const waiting = other.getLock('k').lock();
    await stage.untilSubscribers('redisson_lock__channel:{k}');
    await Promise.all([hold.release(), waiting]);
    await expect(stage.adopt(`rediss://${HOST}:${port}`).getLock('k').lock()).rejects.toThrow(/TLS settings/);
  });
}

const nutcracker = ['nutcracker', '/usr/sbin/nutcracker'].find((path) => !spawnSync(path, ['--version']).error);

// CI installs twemproxy. Elsewhere it is not worth failing for.
(nutcracker || process.env.CI ? describe : describe.skip)('twemproxy', () => {
  for (const client of BOTH_CLIENTS) {
    bareScene('every lock is on the shard that its key belongs to', client, async (stage) => {
      const shards = await inParallel(2, () => startServer(stage));
      await startReplica(stage, shards[0]);
      const [port, config] = [await freePort(), `${scratchDirectory(stage)}/proxy.yml`];
      const servers = shards.map((shard, index) => `    - ${HOST}:${shard.port}:1 shard${index}\n`).join('');
      writeFileSync(config, `pool:\n  listen: ${HOST}:${port}\n  redis: true\n  hash: murmur\n  servers:\n${servers}`);
      startProcess(stage, nutcracker, ['-c', config, '-a', HOST, '-s', `${await freePort()}`], { stdio: 'ignore' });
      await eventually(() =>
        stage
          .adopt(`redis://${HOST}:${port}`)
          .getLock('k')
          .isLocked()
          .then(() => true),
      );

      stage.target = { host: HOST, port };
      const warnings = catchWarnings(stage);
      const options = { enableReadyCheck: false, disableClientInfo: true, RESP: 2 };
      const redis = await stage.redis(stage.target, options);
      const locks = stage.adopt(redis, { watchdogTimeoutMs: 3000 });
      for (let round = 0; round < 3; round++) {
        const isThere = (name) => locks.getLock(name).withLock(() => sleep(1100).then(() => redis.exists(name)));
        expect(await inParallel(40, (index) => isThere(`k${index}`))).toEqual(Array(40).fill(1));
      }
      await expectExclusion([locks, await stage.locks({ redis: options })], KINDS.fair.get);
      expect(warnings()[0]).toMatch(/has no WAIT/);
    });
  }
});
