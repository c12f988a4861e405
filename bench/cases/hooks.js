const { startServer } = require('../../test/support/server');
const { runContest } = require('../harness/contest');
const { addressOf } = require('../harness/routes');
const { cells, number, table } = require('../report/format');

const SITUATIONS = Object.entries({
  unhooked: 'With no lock client',
  outside: 'With one, in a task that holds nothing',
  inside: 'In a task that holds a lock',
  storage: 'For comparison: AsyncLocalStorage alone',
});

const trial = {
  name: 'hooks',
  processes: SITUATIONS.length,
  rounds: 5,
  durationMs: 150,
  async measure({ workers, name, durationMs }) {
    const figures = {};
    for (const [index, [situation]] of SITUATIONS.entries()) {
      figures[situation] = (await workers[index]('timeAwaits', { name, situation, durationMs })).nanoseconds;
    }
    return figures;
  },
};

async function run({ scope, flags, libraries }) {
  const setup = { id: 'loopback', target: addressOf(await startServer(scope)) };
  const figures = (await runContest(flags, trial, { libraries, setups: [setup] }))('relatch', setup.id);
  const columnsOf = (situation) => ({
    each: (all) => `${number(all[situation])} ns`,
    added: (all) => `${number(all[situation] - all.unhooked)} ns`,
  });
  const rows = SITUATIONS.map(([situation, title]) => [title, ...cells(columnsOf(situation), figures)]);
  return { blocks: [table(['Awaiting an empty async function', 'Each', 'Added'], rows)] };
}

module.exports = {
  id: 'hooks',
  title: "What ownership adds to an application's await",
  admits: ({ id }) => id === 'relatch',
  run,
};
