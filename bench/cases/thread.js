const { execFile } = require('node:child_process');
const { promisify } = require('node:util');
const { startServer } = require('../../test/support/server');
const { median } = require('../harness/statistics');
const { number, table } = require('../report/format');

const PROGRAM = require.resolve('../worker/first-lock');
const FIGURES = {
  firstLockMs: ['The first `lock()`', 'ms'],
  startCpuMs: ['CPU time, in its first 400 ms', 'ms'],
  standingBy: ['Resident memory added by then', 'MB'],
  renewing: ['The same, after a blocked lease', 'MB'],
};

async function measure(url, maxBlockMs) {
  const { stdout } = await promisify(execFile)(process.execPath, ['--expose-gc', PROGRAM, url, `${maxBlockMs}`]);
  return JSON.parse(stdout);
}

async function run({ scope, flags }) {
  const { url } = await startServer(scope);
  const [off, on] = [[], []];
  for (let round = 0; round < (flags.rounds ?? (flags.quick ? 1 : 5)); round++) {
    off.push(await measure(url, 0));
    on.push(await measure(url, 300_000));
  }
  const rows = Object.entries(FIGURES).map(([figure, [title, unit]]) => [
    title,
    ...[off, on].map((samples) => `${number(median(samples.map((sample) => sample[figure])))} ${unit}`),
  ]);
  return { blocks: [table(['In a new process', '`maxBlockMs: 0`', 'With the thread'], rows)] };
}

module.exports = { id: 'thread', title: 'What the renewal thread costs', admits: ({ id }) => id === 'relatch', run };
