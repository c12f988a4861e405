// Every kind of lock and of deployment, on the workloads of Spread and of Hot.
const { startCluster, untilReplicated } = require('../../test/support/deployments');
const { startServer } = require('../../test/support/server');
const { runContest } = require('../harness/contest');
const { ratioOf } = require('../harness/ratio');
const { addressOf } = require('../harness/routes');
const { sum, timed } = require('../harness/statistics');
const { isOurs } = require('../libraries');
const { count, number, ratio, table } = require('../report/format');
const { contend, hot, spread } = require('../trials');

const FASTEST = ['redis-semaphore', 'verrou'];
const JAVA = ['redisson'];

// The kinds are those of worker/lockers.js. Java takes part only where no Node peer has the feature.
const COMMON = [
  { id: 'Lock', peers: FASTEST },
  { id: '`withLock`', kind: 'withLock', peers: ['verrou'] },
  { id: '`withLock`, with the work in `detach`', kind: 'detached', peers: ['verrou'] },
  { id: 'Nested, three deep', kind: 'nested', isUncontended: true, peers: ['node-redisson'] },
  { id: 'Semaphore, 1 permit of 4', kind: 'semaphore', size: 1, capacity: 4, peers: ['redis-semaphore'] },
  { id: 'Multi-lock of 10', kind: 'multi', size: 10, peers: ['redlock'] },
  { id: 'Lock, a replica confirms', site: 'replicated', peers: ['redis-semaphore'] },
  { id: 'Lock, three cluster masters', site: 'cluster', peers: FASTEST },
  { id: 'Lock, the server may evict', site: 'evicting', peers: FASTEST },
];

const rareRowsWith = (manyNames) => [
  { id: '`tryWithLock`', kind: 'tryWithLock', isUncontended: true, peers: ['verrou'] },
  { id: 'With a signal, `waitMs` and a label', kind: 'options', isUncontended: true, peers: ['verrou'] },
  { id: '`extend` once', kind: 'extend', isUncontended: true, peers: ['verrou'] },
  { id: '`minHoldMs`', kind: 'minHold', isUncontended: true, peers: [] },
  { id: '`transfer` and `adopt`', kind: 'transfer', isUncontended: true, peers: [] },
  { id: 'Fenced', kind: 'fenced', peers: JAVA },
  { id: 'Fair', kind: 'fair', peers: JAVA },
  { id: 'Non-reentrant', kind: 'nonReentrant', peers: ['redis-semaphore'] },
  { id: 'Simple', kind: 'simple', peers: ['verrou'] },
  { id: 'Read', kind: 'read', capacity: Infinity, peers: JAVA },
  { id: 'Write', kind: 'write', peers: JAVA },
  { id: 'Semaphore, 2 permits of 4', kind: 'semaphore', size: 2, capacity: 2, peers: ['redis-semaphore'] },
  { id: `Multi-lock of ${count(manyNames)}`, kind: 'multi', size: manyNames, isSlow: true, peers: ['redlock'] },
  { id: 'Latch', kind: 'latch', capacity: Infinity, peers: JAVA },
];

/** Each is one `figure` of one `row`. With `ownRow`, its base is Relatch's own figure there, and not a peer's. */
const HEADLINES = [
  { title: 'Hot, with the work in `detach`', row: '`withLock`, with the work in `detach`', figure: 'contended' },
  { title: 'Hot, and a replica confirms', row: 'Lock, a replica confirms', figure: 'contended', target: 1.2 },
  { title: 'Hot, on a semaphore of 4', row: 'Semaphore, 1 permit of 4', figure: 'contended', target: 1.2 },
  { title: 'Spread, with multi-locks of 10', row: 'Multi-lock of 10', figure: 'uncontended', target: 0.7 },
  { title: 'Spread, on three cluster masters', row: 'Lock, three cluster masters', figure: 'uncontended', target: 1 },
  { title: 'Spread, on a server that may evict', row: 'Lock, the server may evict', figure: 'uncontended' },
  { title: 'Spread, nested three deep', row: 'Nested, three deep', ownRow: 'Lock', figure: 'uncontended', target: 0.2 },
  { title: 'Spread, by `withLock`', row: '`withLock`', ownRow: 'Lock', figure: 'uncontended', target: 0.9 },
];

async function startSites(scope) {
  const [alone, master, evicting, cluster] = await Promise.all([
    startServer(scope),
    startServer(scope),
    startServer(scope, ['maxmemory 4gb', 'maxmemory-policy volatile-lru']),
    startCluster(scope, { nodeTimeoutMs: 60_000 }),
  ]);
  const replica = await startServer(scope, [`replicaof ${master.host} ${master.port}`]);
  await untilReplicated(master);
  const replicated = { ...addressOf(master), replicaPort: replica.port };
  return { alone: addressOf(alone), replicated, evicting: addressOf(evicting), cluster: cluster.seed };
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

async function run({ scope, flags, libraries }, rows, trial) {
  const sites = await startSites(scope);
  const setups = rows.map((row) => ({ ...row, target: sites[row.site ?? 'alone'] }));
  const figuresOf = await runContest(
    flags,
    { ...hot, measure, totals: ['violations'], ...trial },
    { libraries, setups },
  );
  const ours = libraries.filter(isOurs);

  function ratioFor({ id }, { row, ownRow, figure }) {
    const bases = ownRow
      ? [figuresOf(id, ownRow)]
      : rows.find((each) => each.id === row).peers.map((peer) => figuresOf(peer, row));
    return ratioOf(figuresOf(id, row), bases, (figures) => figures[figure]);
  }

  function tableOf(heading, figure, shown) {
    const show = (figures) => (figures ? number(figures[figure]) : 'stalled');
    function rowOf({ id: row }) {
      const ratios = ours.map((library) => ratioFor(library, { row, figure }));
      const best = ratios.find(Boolean)?.base;
      return [
        row,
        ...(best ? [best.library.title, show(best)] : ['–', '–']),
        ...ours.flatMap(({ id }, index) => [show(figuresOf(id, row)), ratio(ratios[index])]),
      ];
    }
    return table(
      [heading, 'Best peer', 'Its rate', ...ours.flatMap(({ title }) => [title, 'Ratio'])],
      shown.map(rowOf),
    );
  }

  const contendedRows = rows.filter(({ isUncontended }) => !isUncontended);
  return {
    blocks: [
      tableOf('Uncontended, cycles per second', 'uncontended', rows),
      tableOf('Contended, turns per second', 'contended', contendedRows),
    ],
    headlines: HEADLINES.filter(({ row }) => rows.some(({ id }) => id === row)).map((each) => ({
      ...each,
      base: each.ownRow && 'its own plain lock',
      ratioFor: (library) => ratioFor(library, each),
    })),
    violations: sum(rows.flatMap((row) => ours.map(({ id }) => figuresOf(id, row.id)?.violations ?? 0))),
  };
}

const admitsTo = (rows) => (library) => isOurs(library) || rows.some(({ peers }) => peers.includes(library.id));

module.exports = [
  {
    id: 'wide',
    title: 'The common kinds, a replica, a cluster and eviction',
    admits: admitsTo(COMMON),
    // Each kind has code of its own, whose first two seconds run at half speed.
    run: (context) =>
      run(context, COMMON, { name: 'wide', rounds: 15, durationMs: 500, warmUpMs: 4000, setupWarmUpMs: 4000 }),
  },
  {
    id: 'rare',
    title: 'The other kinds',
    admits: admitsTo(rareRowsWith(0)),
    run: (context) =>
      run(context, rareRowsWith(context.flags.quick ? 100 : 10_000), { name: 'rare', rounds: 3, durationMs: 500 }),
  },
];
