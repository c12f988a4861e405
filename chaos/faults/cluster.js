const { roleOf, startCluster } = require('../../test/support/deployments');
const { eventually, sleep } = require('../../test/support/scope');
const { PATIENCE_MS } = require('../settings');
const { failovers, flushScripts } = require('./failover');

const persistently = (step) => eventually(() => step().then(() => true), PATIENCE_MS);

/** Three masters with a replica each. */
async function startReplicatedCluster(scope) {
  const cluster = await startCluster(scope, { replicas: 1 });
  const { nodes } = cluster;

  /** Resolves with the master of `key` once every node names the same one. */
  const agreedMasterOf = (key) =>
    eventually(async () => {
      const named = new Set(await Promise.all(nodes.map((witness) => cluster.masterOf(key, witness))));
      return named.size === 1 && [...named][0];
    }, PATIENCE_MS);

  return {
    target: cluster.seed,
    nodes,
    servers: nodes,
    faults: {
      'scripts flushed': () => flushScripts(nodes),

      /** In steps, so that clients meet ASK, TRYAGAIN and MOVED. */
      async 'slot moved'({ dice, key }) {
        await agreedMasterOf(key);
        const move = await cluster.beginMove(key);
        await sleep(dice.between(50, 400));
        // A node that has just come back refuses MIGRATE for a few seconds.
        await persistently(move.moveKeys);
        await sleep(dice.between(50, 400));
        await persistently(move.finish);
        await agreedMasterOf(key);
      },

      ...failovers({
        async choosePair({ key }) {
          const master = await agreedMasterOf(key);
          return { master, replica: await eventually(() => cluster.replicaOf(master), PATIENCE_MS) };
        },
        untilNamed: (node) => eventually(async () => (await roleOf(node)) === 'master', PATIENCE_MS),
        failOver: (replica) => eventually(() => replica.admin.cluster('FAILOVER'), PATIENCE_MS),
      }),
    },
  };
}

module.exports = { startReplicatedCluster };
