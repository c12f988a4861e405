const { startServer } = require('../../test/support/server');
const { runContest } = require('../harness/contest');
const { addressOf } = require('../harness/routes');
const { timed } = require('../harness/statistics');
const { isOurs } = require('../libraries');
const { cells, count, milliseconds, number, table, times } = require('../report/format');

const SHAPES = { 'one name': () => 1, 'a name each': (waiters) => waiters };
const NOTE = 'The time is that to fall asleep, plus that for all to have had a turn once the holder lets go.';

const megabytes = (bytes) => `${number(bytes / 1e6)} MB`;

async function queueAndDrain({ workers: [holder, worker], name, setup: { waiters, names } }) {
  await holder('holdMany', { name, count: names });
  const before = await worker('weighHeap');
  const queueMs = await timed(async () => {
    await worker('startWaiters', { name, count: waiters, names });
    await holder('untilWaitedFor', { name: `${name}:${names - 1}` });
  });
  const after = await worker('weighHeap');
  const drainMs = await timed(() => Promise.all([holder('releaseAll'), worker('finishWaiters')]));
  return { timeMs: queueMs + drainMs, bytes: after.bytes - before.bytes };
}

async function run({ scope, flags, libraries }) {
  const [few, many] = flags.quick ? [100, 1000] : [1000, 10_000];
  const server = await startServer(scope);
  const setups = Object.entries(SHAPES).flatMap(([shape, namesFor]) =>
    [few, many].map((waiters) => ({
      id: `${shape} ${waiters}`,
      target: addressOf(server),
      waiters,
      names: namesFor(waiters),
    })),
  );
  const trial = { name: 'waiters', processes: 2, rounds: 3, durationMs: 0, measure: queueAndDrain };
  const figuresOf = await runContest(flags, trial, { libraries, setups });

  const pairOf = (id, shape) =>
    figuresOf(id, `${shape} ${few}`) && [few, many].map((size) => figuresOf(id, `${shape} ${size}`));
  const growth = (pair, figure) => pair?.[1][figure] / pair?.[0][figure];
  const columns = {
    [`Time, ${count(few)}`]: ([small]) => milliseconds(small.timeMs),
    [`Time, ${count(many)}`]: ([, large]) => milliseconds(large.timeMs),
    'Time grows': (pair) => times(growth(pair, 'timeMs')),
    [`Heap, ${count(few)}`]: ([small]) => megabytes(small.bytes),
    [`Heap, ${count(many)}`]: ([, large]) => megabytes(large.bytes),
    'Heap grows': (pair) => times(growth(pair, 'bytes')),
  };
  const shapes = Object.keys(SHAPES);
  const rows = libraries.flatMap(({ id, title }) =>
    shapes.map((shape) => [`${title}, ${shape}`, ...cells(columns, pairOf(id, shape))]),
  );
  return { blocks: [table(['Waiters', ...Object.keys(columns)], rows), NOTE] };
}

module.exports = { id: 'waiters', title: 'Many waiters in one client', admits: isOurs, run };
