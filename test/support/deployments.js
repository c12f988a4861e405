// Several servers that work together. Each result has a `seed`, which is plain data that `connect` takes.
const { FaultyLink } = require('./proxy');
const { eventually, inParallel } = require('./scope');
const { freePort, HOST, startServer } = require('./server');

/** @typedef {import('./server').Server} Server */

const SLOTS = 16_384;

const roleOf = async (server) => (await server.admin.role())[0];

/** Resolves when `count` replicas confirm the master's writes. */
function untilReplicated(master, count = 1) {
  return eventually(async () => {
    // A script's PUBLISH reaches the replicas without leaving a key.
    await master.admin.eval("return redis.call('publish', 'probe', '')", 0);
    const online = (await master.admin.info('replication')).match(/state=online/g) ?? [];
    return online.length >= count && (await master.admin.wait(count, 200)) >= count;
  }, 30_000);
}

/** A replica whose `link` to the master can be cut or silenced. */
async function startReplica(scope, master, config = []) {
  const link = await FaultyLink.start(scope, master);
  const replica = await startServer(scope, [`replicaof ${HOST} ${link.port}`, ...config]);
  await untilReplicated(master);
  return Object.assign(replica, { link });
}

async function startCluster(scope, { masters = 3, replicas = 0, nodeTimeoutMs = 1500, config = [] } = {}) {
  /** @type {Server[]} */
  const nodes = await inParallel(masters * (1 + replicas), async () => {
    let busPort;
    const node = await startServer(scope, async () => [
      'cluster-enabled yes',
      `cluster-port ${(busPort = await freePort())}`,
      `cluster-announce-ip ${HOST}`,
      `cluster-node-timeout ${nodeTimeoutMs}`,
      'cluster-replica-validity-factor 0',
      'cluster-allow-replica-migration no',
      ...config,
    ]);
    return Object.assign(node, { busPort, id: await node.admin.cluster('MYID') });
  });
  const boundary = (index) => Math.round((SLOTS * index) / masters);
  for (const [index, { admin }] of nodes.entries()) {
    await admin.cluster('SET-CONFIG-EPOCH', index + 1);
    if (index < masters) await admin.cluster('ADDSLOTSRANGE', boundary(index), boundary(index + 1) - 1);
  }
  for (const [index, { admin }] of nodes.entries()) {
    for (const other of nodes.slice(index + 1)) await admin.cluster('MEET', HOST, other.port, other.busPort);
  }
  for (const [index, { admin }] of nodes.entries()) {
    if (index >= masters) await eventually(() => admin.cluster('REPLICATE', nodes[index % masters].id));
  }
  if (replicas > 0) await inParallel(masters, (index) => untilReplicated(nodes[index], replicas));
  for (const { admin } of nodes) {
    await eventually(async () => (await admin.cluster('INFO')).includes('cluster_state:ok'), 30_000);
    const knowsAll = async () => (await admin.cluster('NODES')).split('slave ').length - 1 === masters * replicas;
    await eventually(knowsAll, 30_000);
  }

  const cluster = {
    nodes,
    seed: { cluster: nodes.map(({ port }) => ({ host: HOST, port })) },
    /** The master of a key, as `witness` sees it. */
    async masterOf(key, witness = nodes[0]) {
      const slot = await witness.admin.cluster('KEYSLOT', key);
      const [, , [, port]] = (await witness.admin.cluster('SLOTS')).find(([from, to]) => from <= slot && slot <= to);
      return nodes.find((node) => node.port === port);
    },
    async replicaOf(master) {
      const [line] = await master.admin.cluster('REPLICAS', master.id);
      return nodes.find(({ id }) => line.startsWith(id));
    },
    async masters() {
      const roles = await Promise.all(nodes.map(roleOf));
      return nodes.filter((_, index) => roles[index] === 'master');
    },
    /** Begins to move a key's slot to another master. The result has the two steps that finish the move. */
    async beginMove(key) {
      const [source, all] = [await cluster.masterOf(key), await cluster.masters()];
      const target = all[(all.indexOf(source) + 1) % all.length];
      const slot = await source.admin.cluster('KEYSLOT', key);
      await target.admin.cluster('SETSLOT', slot, 'IMPORTING', source.id);
      await source.admin.cluster('SETSLOT', slot, 'MIGRATING', target.id);
      const moveKeys = async () => {
        for (let keys; (keys = await source.admin.cluster('GETKEYSINSLOT', slot, 100)).length > 0;) {
          await source.admin.migrate(HOST, target.port, '', 0, 5000, 'REPLACE', 'KEYS', ...keys);
        }
      };
      const finish = async () => {
        await moveKeys();
        for (const { admin } of new Set([target, source, ...all]))
          await admin.cluster('SETSLOT', slot, 'NODE', target.id);
      };
      return { source, target, moveKeys, finish };
    },
  };
  return cluster;
}

async function startSentinels(scope, { replicas = 1, sentinels: count = 1, downAfterMs = 1000, config = [] } = {}) {
  const name = 'main';
  const first = await startServer(scope, config);
  const others = await inParallel(replicas, () => startServer(scope, [`replicaof ${HOST} ${first.port}`, ...config]));
  await untilReplicated(first, replicas);
  const lines = [
    `sentinel monitor ${name} ${HOST} ${first.port} ${Math.floor(count / 2) + 1}`,
    `sentinel down-after-milliseconds ${name} ${downAfterMs}`,
    `sentinel failover-timeout ${name} 5000`,
  ];
  /** @type {Server[]} */
  const sentinels = await inParallel(count, () => startServer(scope, lines, { isSentinel: true }));
  for (const { admin } of sentinels) {
    const isUsable = (fields) => fields[fields.indexOf('master-link-status') + 1] === 'ok';
    await eventually(async () => (await admin.sentinel('REPLICAS', name)).filter(isUsable).length === replicas);
    await eventually(async () => (await admin.sentinel('SENTINELS', name)).length === count - 1);
  }
  /** @type {Server[]} */
  const nodes = [first, ...others];
  return {
    nodes,
    sentinels,
    seed: { name, sentinels: sentinels.map(({ port }) => ({ host: HOST, port })) },
    /** @returns {Promise<Server>} */
    async master() {
      const [, port] = await sentinels[0].admin.sentinel('GET-MASTER-ADDR-BY-NAME', name);
      return nodes.find((node) => node.port === Number(port));
    },
    /** Starts a manual failover, as soon as Sentinel accepts one. */
    failOver: () => eventually(() => sentinels[0].admin.sentinel('FAILOVER', name), 30_000),
  };
}

module.exports = { roleOf, startCluster, startReplica, startSentinels, untilReplicated };
