// Connects as an application would, with any supported Redis client.
const { eventually } = require('./scope');

const PACKAGES = {
  ioredis: 'ioredis',
  'ioredis 6': 'ioredis-6',
  iovalkey: 'iovalkey',
  'node-redis': 'redis',
  'node-redis 5': 'redis-5',
  'node-redis 4': 'redis-4',
};

/** One version of each family. */
const BOTH_CLIENTS = ['ioredis', 'node-redis'];
const EVERY_CLIENT = Object.keys(PACKAGES);

function createIoredis({ Redis, Cluster }, { host, port, cluster, sentinels, name }, options) {
  const common = { lazyConnect: true, disconnectTimeout: 0 };
  if (cluster) return new Cluster(cluster, { lazyConnect: true, redisOptions: { ...common, ...options } });
  return new Redis({ ...(sentinels ? { sentinels, name } : { host, port }), ...common, ...options });
}

function createNodeRedis(library, { host, port, cluster, sentinels, name }, { pool, ...options }) {
  if (cluster) return library.createCluster({ rootNodes: cluster.map((socket) => ({ socket })), ...options });
  if (sentinels) return library.createSentinel({ name, sentinelRootNodes: sentinels, ...options });
  const settings = { ...options, socket: { host, port, ...options.socket } };
  return pool ? library.createClientPool(settings, pool) : library.createClient(settings);
}

/** Resolves with what `createLockClient` takes: a driver, which here also has the client as `glide`. */
async function connectGlide(scope, { host, port, cluster }, options) {
  const { GlideClient, GlideClusterClient, Logger, glideDriver } = libraryOf('GLIDE');
  Logger.setLoggerConfig('off');
  // The default limits are too short for a busy machine.
  const advancedConfiguration = { connectionTimeout: 10_000, ...options.advancedConfiguration };
  const addresses = cluster ?? [{ host, port }];
  const configuration = { addresses, requestTimeout: 5000, ...options, advancedConfiguration };
  const client = await (cluster ? GlideClusterClient : GlideClient).createClient(configuration);
  scope.onClose(() => client.close());
  return Object.assign(glideDriver(client, configuration), { glide: client, disconnect: () => client.close() });
}

async function connectBun(scope, { host, port }) {
  const redis = new globalThis.Bun.RedisClient(`redis://${host}:${port}`);
  scope.onClose(() => redis.close());
  await redis.connect();
  return redis;
}

function libraryOf(client) {
  if (client !== 'GLIDE') return require(PACKAGES[client]);
  // A driver needs it, and jest may refuse to load it by then.
  require('@redis/client');
  return { ...require('@valkey/valkey-glide'), ...require('../../dist/glide') };
}

/** `target` is a server, a link, or a cluster or Sentinel deployment or its `seed`. `options` are the client's own. */
async function connect(scope, client, target, options = {}) {
  if (client === 'GLIDE') return connectGlide(scope, target.seed ?? target, options);
  if (client === 'Bun') return connectBun(scope, target);
  const create = client.startsWith('node-redis') ? createNodeRedis : createIoredis;
  const redis = create(libraryOf(client), target.seed ?? target, options);
  redis.on('error', () => {});
  scope.onClose(() => disconnect(redis));
  await redis.connect().catch((error) => {
    // On a busy machine, an ioredis cluster can outlast its one second for reading the slots. It then tries again.
    if (!redis.isCluster) throw error;
    return eventually(() => redis.status === 'ready');
  });
  return redis;
}

function disconnect(redis) {
  return redis.destroy ? redis.destroy() : redis.disconnect();
}

module.exports = { BOTH_CLIENTS, connect, disconnect, EVERY_CLIENT, libraryOf };
