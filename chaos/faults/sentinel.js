const { roleOf, startSentinels } = require('../../test/support/deployments');
const { eventually } = require('../../test/support/scope');
const { PATIENCE_MS } = require('../settings');
const { failovers, flushScripts } = require('./failover');

/** A master, a replica and one Sentinel. More Sentinels would add split votes, and so time, but no new fault. */
async function startSentinel(scope) {
  const group = await startSentinels(scope, { downAfterMs: 1500 });
  const { nodes, sentinels, seed } = group;
  const [{ admin }] = sentinels;
  // A deposed master then goes on taking writes for about 4 seconds, not 8 to 18.
  await admin.sentinel('DEBUG', 'info-period', 500, 'publish-period', 1000);

  async function hasUsableReplica() {
    const [fields] = await admin.sentinel('REPLICAS', seed.name);
    const field = (name) => fields[fields.indexOf(name) + 1];
    return field('flags') === 'slave' && field('master-link-status') === 'ok';
  }

  return {
    target: seed,
    nodes,
    servers: [...nodes, ...sentinels],
    faults: {
      'scripts flushed': () => flushScripts(nodes),
      ...failovers({
        async choosePair() {
          await eventually(hasUsableReplica, PATIENCE_MS);
          const master = await group.master();
          return { master, replica: nodes.find((node) => node !== master) };
        },
        untilNamed: (node) =>
          eventually(async () => (await group.master()) === node && (await roleOf(node)) === 'master', PATIENCE_MS),
        failOver: () => group.failOver(),
      }),
    },
  };
}

module.exports = { startSentinel };
