// Two staged accidents that the checker must notice. Each is staged again with the remedy, and must then do no harm.
// Every step waits for the one before it, so the outcome does not depend on timing.
const { startReplica } = require('../test/support/deployments');
const { FaultyLink } = require('../test/support/proxy');
const { eventually } = require('../test/support/scope');
const { startServer } = require('../test/support/server');
const { exclusion } = require('./check/holds');
const { lostUpdates } = require('./check/sets');
const { Crew } = require('./crew');
const { PATIENCE_MS } = require('./settings');

const addressOf = ({ host, port }) => ({ host, port });

async function hirePair(crew, target, options) {
  const hire = (client) => crew.hire({ client, target: addressOf(target), seed: client, options });
  return Promise.all([hire('ioredis'), hire('node-redis')]);
}

/** The first worker reads and is held there. Then comes the accident, then the second worker's whole update. */
async function interleave([first, second], { workload, options = {}, accident }) {
  const letGo = first.holdBackReads();
  const midUpdate = first.untilMidUpdate();
  const firstTurn = first.call('runOnce', workload, options);
  await Promise.race([midUpdate, firstTurn]);
  await accident();
  await eventually(async () => (await second.call('runOnce', workload)) === 'done', PATIENCE_MS);
  first.resume();
  letGo();
  return firstTurn;
}

function damageOf({ history, store }) {
  return { lost: store.contents().flatMap(lostUpdates).length, overlaps: exclusion(history).length };
}

async function pausedHolder(scope, workload) {
  const crew = new Crew(scope);
  const pair = await hirePair(crew, await startServer(scope), { commandTimeoutMs: PATIENCE_MS });
  const outcome = await interleave(pair, { workload, accident: () => pair[0].pause() });
  return { ...damageOf(crew), outcome };
}

/** The replica hears nothing of the first worker's grant, and then takes over the master's address. */
async function failoverToStaleReplica(scope, replicas) {
  const crew = new Crew(scope);
  const master = await startServer(scope);
  const replica = await startReplica(scope, master);
  const destination = { port: master.port };
  const address = await FaultyLink.start(scope, destination);
  const pair = await hirePair(crew, address, { replicas, commandTimeoutMs: PATIENCE_MS });
  replica.link.isSilent = true;
  const outcome = await interleave(pair, {
    workload: 'plain',
    options: { waitMs: 0, leaseMs: 10 * PATIENCE_MS },
    async accident() {
      await master.stop();
      await replica.admin.replicaof('NO', 'ONE');
      destination.port = replica.port;
    },
  });
  return { ...damageOf(crew), outcome };
}

/** `outcome` is what the first worker is told. */
const CONTROLS = [
  {
    title: 'a paused holder of a plain lock loses an update',
    stage: (scope) => pausedHolder(scope, 'plain'),
    expected: { lost: 1, overlaps: 0, outcome: 'LOCK_LOST' },
  },
  {
    title: 'with a fenced lock it loses none',
    stage: (scope) => pausedHolder(scope, 'fenced'),
    expected: { lost: 0, overlaps: 0, outcome: 'LOCK_LOST' },
  },
  {
    title: 'a failover with replicas: 0 gives two holders and loses an update',
    stage: (scope) => failoverToStaleReplica(scope, 0),
    expected: { lost: 1, overlaps: 1, outcome: 'LOCK_LOST' },
  },
  {
    title: "with replicas: 'auto' it does neither",
    stage: (scope) => failoverToStaleReplica(scope, 'auto'),
    expected: { lost: 0, overlaps: 0, outcome: 'NOT_REPLICATED' },
  },
];

module.exports = { CONTROLS };
