const { lostUpdates } = require('./check/sets');
const { groupBy } = require('./support');

const MOST_VIOLATIONS_SHOWN = 3;
/** A fault's effects outlast it by a lease or a timeout. */
const AFTERMATH_MS = 5000;
const TIMES = new Set(['at', 'from', 'until', 'askedAt', 'queuedAt']);

const countBy = (items, field) => [...groupBy(items, (item) => item[field])].map(([key, { length }]) => [key, length]);

/** Each section gives a history's `[label, figure]` pairs. */
const SECTIONS = {
  Faults: ({ faults }) => [...countBy(faults, 'type'), ['all', faults.length]],
  Holds: ({ holds }) => [...countBy(holds, 'workload'), ['all', holds.length]],
  'Errors seen': ({ errors }) => countBy(errors, 'code'),
  Work: ({ latches, sets }) => [
    ['latch rounds', latches.length],
    ...[true, false].flatMap((isFenced) => {
      const chosen = sets.filter((set) => set.isFenced === isFenced);
      const label = isFenced ? 'fenced updates' : 'unfenced updates';
      return [
        [label, chosen.flatMap(({ accepted }) => accepted).length],
        [`${label} lost`, chosen.flatMap(lostUpdates).length],
      ];
    }),
  ],
};

function printRow(label, cells) {
  console.log(label.padEnd(48) + cells.map((cell) => String(cell).padStart(10)).join(''));
}

/** `columns` has a list of `[label, figure]` for each trial. */
function printTable(title, trials, columns) {
  const figures = columns.map((pairs) => new Map(pairs));
  const labels = [...new Set(figures.flatMap((column) => [...column.keys()]))];
  console.log();
  printRow(title, [...trials.map(({ name }) => name), 'total']);
  for (const label of labels.toSorted((a, b) => Number(a === 'all') - Number(b === 'all'))) {
    const cells = figures.map((column) => column.get(label));
    printRow(`  ${label}`, [...cells.map((cell) => cell ?? '-'), cells.reduce((sum, cell = 0) => sum + cell, 0)]);
  }
}

/** Each trial has a `name`, a `history` and its `verdicts`. */
function printFigures(trials) {
  for (const [title, section] of Object.entries(SECTIONS)) {
    const columns = trials.map(({ history }) => section(history));
    printTable(title, trials, columns);
  }
  const counts = trials.map(({ verdicts }) => verdicts.map(({ title, violations }) => [title, violations.length]));
  printTable('Violations', trials, counts);
}

/** Times are shown as seconds since `origin`. */
function printEvidence({ name, history, verdicts }, origin) {
  const seconds = (time) => Number(((time - origin) / 1000).toFixed(4));
  const show = (record) => JSON.stringify(record, (key, value) => (TIMES.has(key) ? seconds(value) : value));
  for (const { title, violations } of verdicts.filter((verdict) => verdict.violations.length > 0)) {
    console.log(`\nFAILED on ${name}: ${title} (violations: ${violations.length})`);
    for (const { problem, at, evidence = [] } of violations.slice(0, MOST_VIOLATIONS_SHOWN)) {
      console.log(`  ${problem}${at === undefined ? '' : ` (at ${seconds(at)} s)`}`);
      for (const record of evidence) console.log(`    ${show(record)}`);
      const recent = history.faults.filter(({ from, until }) => from <= at && at <= until + AFTERMATH_MS);
      for (const fault of recent) console.log(`    fault ${show(fault)}`);
    }
  }
}

module.exports = { printEvidence, printFigures };
