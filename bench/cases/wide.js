const { startCluster, untilReplicated } = require('../../test/support/deployments');
const { startServer } = require('../../test/support/server');
const { runContest } = require('../harness/contest');
const { addressOf } = require('../harness/routes');
const { sum, timed } = require('../harness/statistics');
const { isOurs } = require('../libraries');
const { count, number, table, times } = require('../report/format');
const { contend, hot, spread } = require('../trials');

const FASTEST = ['redis-semaphore', 'verrou'];
const JAVA = ['redisson'];

/** The kinds are those of worker/lockers.js. Java takes part only where no Node peer has the feature. */
const rowsWith = (manyNames) => [
  { id: 'Lock', peers: FASTEST },
  { id: '`withLock`', kind: 'withLock', peers: ['verrou'] },
  { id: '`tryWithLock`', kind: 'tryWithLock', isUncontended: true, peers: ['verrou'] },
  { id: '`extend` once', kind: 'extend', isUncontended: true, peers: ['verrou'] },
  { id: '`minHoldMs`', kind: 'minHold', isUncontended: true, peers: [] },
  { id: '`transfer` and `adopt`', kind: 'transfer', isUncontended: true, peers: [] },
  { id: 'Nested, three deep', kind: 'nested', peers: ['node-redisson'] },
  { id: 'Fenced', kind: 'fenced', peers: JAVA },
  { id: 'Fair', kind: 'fair', peers: JAVA },
  { id: 'Non-reentrant', kind: 'nonReentrant', peers: ['redis-semaphore'] },
  { id: 'Simple', kind: 'simple', peers: ['verrou'] },
  { id: 'Read', kind: 'read', capacity: Infinity, peers: JAVA },
  { id: 'Write', kind: 'write', peers: JAVA },
  { id: 'Semaphore, 1 permit of 4', kind: 'semaphore', size: 1, capacity: 4, peers: ['redis-semaphore'] },
  { id: 'Semaphore, 2 permits of 4', kind: 'semaphore', size: 2, capacity: 2, peers: ['redis-semaphore'] },
  { id: 'Multi-lock of 10', kind: 'multi', size: 10, peers: ['redlock'] },
  { id: `Multi-lock of ${count(manyNames)}`, kind: 'multi', size: manyNames, isSlow: true, peers: ['redlock'] },
  { id: 'Latch', kind: 'latch', capacity: Infinity, peers: JAVA },
  { id: 'Lock, a replica confirms', site: 'replicated', peers: JAVA },
  { id: 'Lock, three cluster masters', site: 'cluster', peers: FASTEST },
];

async function startSites(scope) {
  const [alone, master, cluster] = await Promise.all([
    startServer(scope),
    startServer(scope),
    startCluster(scope, { nodeTimeoutMs: 60_000 }),
  ]);
  const replica = await startServer(scope, [`replicaof ${master.host} ${master.port}`]);
  await untilReplicated(master);
  const replicated = { ...addressOf(master), replicaPort: replica.port };
  return { alone: addressOf(alone), replicated, cluster: cluster.seed };
}

/** For a cycle that may outlast a round: each of `workers` makes one, all at once. */
async function rateOfOneEach(workers, name) {
  return (workers.length * 1000) / (await timed(() => Promise.all(workers.map((worker) => worker('enter', { name })))));
}

/** Both workloads in one round, so that they share the processes and their warm-up. */
async function measure(turn) {
  const { workers, name, durationMs, setup } = turn;
  if (setup.isSlow) {
    const uncontended = await rateOfOneEach(workers.slice(0, 1), name);
    return { uncontended, contended: await rateOfOneEach(workers.slice(0, 2), name), violations: 0 };
  }
  const { rate: uncontended } = await spread.measure({ ...turn, name: `${name}:free`, durationMs: durationMs * 0.4 });
  if (setup.isUncontended) return { uncontended, violations: 0 };
  const { rate: contended, violations } = await contend({ ...turn, durationMs: durationMs * 0.6 }, 16, setup);
  return { uncontended, contended, violations };
}

const trial = { ...hot, name: 'wide', durationMs: 500, measure, totals: ['violations'] };

async function run({ scope, flags, libraries }) {
  const sites = await startSites(scope);
  const setups = rowsWith(flags.quick ? 100 : 10_000).map((row) => ({ ...row, target: sites[row.site ?? 'alone'] }));
  const figuresOf = await runContest(flags, trial, { libraries, setups });
  const ours = libraries.filter(isOurs);

  function tableOf(heading, figure, rows) {
    const rateOf = (library, setup) => library && figuresOf(library.id, setup.id)?.[figure];
    const show = (library, setup) =>
      rateOf(library, setup) === undefined ? 'stalled' : number(rateOf(library, setup));
    const rowOf = (setup) => {
      const peers = libraries.filter(({ id }) => setup.peers.includes(id));
      const [best] = peers.toSorted((a, b) => (rateOf(b, setup) ?? 0) - (rateOf(a, setup) ?? 0));
      return [
        setup.id,
        ...(best ? [best.title, show(best, setup)] : ['–', '–']),
        ...ours.flatMap((library) => [show(library, setup), times(rateOf(library, setup) / rateOf(best, setup))]),
      ];
    };
    return table([heading, 'Best peer', 'Its rate', ...ours.flatMap(({ title }) => [title, 'Ratio'])], rows.map(rowOf));
  }

  return {
    blocks: [
      tableOf('Uncontended, cycles per second', 'uncontended', setups),
      tableOf(
        'Contended, turns per second',
        'contended',
        setups.filter(({ isUncontended }) => !isUncontended),
      ),
    ],
    violations: sum(setups.flatMap((setup) => ours.map(({ id }) => figuresOf(id, setup.id)?.violations ?? 0))),
  };
}

module.exports = {
  id: 'wide',
  title: 'Every kind, a replica and a cluster',
  admits: (library) => isOurs(library) || rowsWith(0).some(({ peers }) => peers.includes(library.id)),
  run,
};
