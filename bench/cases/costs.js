const { startCluster, untilReplicated } = require('../../test/support/deployments');
const { startServer } = require('../../test/support/server');
const { runContest } = require('../harness/contest');
const { addressOf } = require('../harness/routes');
const { sum } = require('../harness/statistics');
const { number, table, times } = require('../report/format');
const { hot, serial, spread } = require('../trials');

/** Serial is last, because it leaves the servers pinned. */
const TRIALS = { Spread: spread, Hot: hot, Serial: serial };
const NOTE = 'Cycles per second, and their ratio to the first row. All servers share the machine with the clients.';

async function startSetups(scope) {
  const [alone, master, cluster] = await Promise.all([
    startServer(scope),
    startServer(scope),
    startCluster(scope, { nodeTimeoutMs: 60_000 }),
  ]);
  const replica = await startServer(scope, [`replicaof ${master.host} ${master.port}`]);
  await untilReplicated(master);
  const setups = [
    { id: 'plain', title: 'One server', target: addressOf(alone) },
    { id: 'replica', title: 'A replica confirms each grant', target: addressOf(master) },
    { id: 'cluster', title: 'A cluster of three masters', target: cluster.seed },
    { id: 'fair', title: 'The fair lock, on one server', target: addressOf(alone), factory: 'getFairLock' },
  ];
  return { setups, servers: [alone, master, replica, ...cluster.nodes] };
}

async function run({ scope, flags, libraries }) {
  const { setups, servers } = await startSetups(scope);
  const outcomes = [];
  for (const trial of Object.values(TRIALS)) {
    const shorter = { ...trial, name: `costs-${trial.name}`, rounds: 3, durationMs: 400 };
    const pinnedWith = trial === serial ? servers : undefined;
    const figuresOf = await runContest(flags, shorter, { libraries, setups, pinnedWith });
    outcomes.push(setups.map(({ id }) => figuresOf('relatch', id)));
  }
  const cell = (figures, plain) =>
    figures ? `${number(figures.rate)} (${times(figures.rate / plain.rate)})` : 'stalled';
  const rows = setups.map(({ title }, row) => [title, ...outcomes.map((column) => cell(column[row], column[0]))]);
  return {
    blocks: [table([libraries[0].title, ...Object.keys(TRIALS)], rows), NOTE],
    lostUpdates: sum(outcomes.flat().map((figures) => figures?.lostUpdates ?? 0)),
  };
}

module.exports = {
  id: 'costs',
  title: 'The cost of replicas, a cluster and the fair lock',
  admits: ({ id }) => id === 'relatch',
  run,
};
