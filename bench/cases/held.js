const { sleep } = require('../../test/support/scope');
const { startServer } = require('../../test/support/server');
const { countCommands } = require('../harness/commands');
const { runContest } = require('../harness/contest');
const { addressOf } = require('../harness/routes');
const { isOurs } = require('../libraries');
const { cells, count, number, table } = require('../report/format');

const showBytes = (bytes) => `${number(bytes)} B`;

const COLUMNS = {
  Lost: ({ lost }) => count(lost),
  'Heap per lock': ({ bytesEach }) => showBytes(bytesEach),
  'Renewed per script': ({ renewedPerScript }) => number(renewedPerScript),
};

/** Each renewal is one PEXPIRE. */
async function countRenewalsPerScript(admin, durationMs) {
  const { calls, scripts } = await countCommands(admin, () => sleep(durationMs));
  return calls('pexpire') / scripts;
}

async function holdPastLease({ workers: [worker], name, durationMs }, admin, locks) {
  const before = await worker('weighHeap');
  await worker('holdMany', { name, count: locks });
  const renewedPerScript = await countRenewalsPerScript(admin, durationMs);
  const [{ valid }, inRedis] = await Promise.all([worker('countValid'), admin.dbsize()]);
  const after = await worker('weighHeap');
  await worker('releaseAll');
  return { lost: locks - Math.min(valid, inRedis), bytesEach: (after.bytes - before.bytes) / locks, renewedPerScript };
}

async function run({ scope, flags, libraries }) {
  const [locks, watchdogTimeoutMs] = flags.quick ? [2000, 900] : [1_000_000, 30_000];
  const server = await startServer(scope);
  const setup = { id: 'loopback', target: addressOf(server), options: { watchdogTimeoutMs } };
  const durationMs = Math.round(watchdogTimeoutMs * 1.1);
  const trial = {
    name: 'held',
    processes: 1,
    rounds: 1,
    durationMs,
    patienceMs: 180_000,
    quick: { durationMs },
    warmUp: ({ workers: [worker], ...turn }) =>
      worker('cycleFreshNames', { name: turn.name, tasks: 16, durationMs: 100 }),
    measure: (turn) => holdPastLease(turn, server.admin, locks),
    totals: ['lost'],
  };
  const figuresOf = await runContest(flags, trial, { libraries, setups: [setup] });
  const rows = libraries.map(({ id, title }) => [title, ...cells(COLUMNS, figuresOf(id, setup.id))]);
  return {
    blocks: [
      table([`${count(locks)} locks`, ...Object.keys(COLUMNS)], rows),
      `They are held for ${count(durationMs)} ms with a \`watchdogTimeoutMs\` of ${count(watchdogTimeoutMs)}, so each outlives its first lease.`,
    ],
  };
}

module.exports = { id: 'held', title: 'Many locks held by one client', admits: isOurs, run };
