import type { Verdict } from './check';
import { idleSpells } from './check/idleness';
import { lostUpdates } from './check/sets';
import type { History } from './history';
import { groupBy } from './support';

const MOST_VIOLATIONS_SHOWN = 3;
/** A fault's effects outlast it by a lease or a timeout. */
const AFTERMATH_MS = 5000;
const TIMES = new Set(['at', 'from', 'until', 'askedAt', 'queuedAt']);

export interface TrialResult {
  name: string;
  history: History;
  verdicts: Verdict[];
}

type Figure = [label: string, value: number];

function countBy<Field extends string>(items: Record<Field, string>[], field: Field): Figure[] {
  return [...groupBy(items, (item) => item[field])].map(([key, { length }]) => [key, length]);
}

const SECTIONS: Record<string, (history: History) => Figure[]> = {
  Faults: ({ faults }) => [...countBy(faults, 'type'), ['all', faults.length]],
  Pace: ({ faults, faultsEndedAt }) => {
    const minutes = (faultsEndedAt - (faults[0]?.from ?? 0)) / 60_000;
    return [['faults a minute', Math.round(faults.length / minutes)]];
  },
  Holds: ({ holds }) => [...countBy(holds, 'workload'), ['all', holds.length]],
  Entries: ({ holds }) =>
    countBy(
      holds.map(({ entry = 'asked' }) => ({ entry })),
      'entry',
    ),
  'Waits for an idle lock': (history) =>
    [1, 3].map((seconds): Figure => [`over ${seconds} s`, [...idleSpells(history, seconds * 1000)].length]),
  'Errors seen': ({ errors }) => countBy(errors, 'code'),
  Work: ({ latches, sets }) => [
    ['latch rounds', latches.length],
    ...[true, false].flatMap((isFenced): Figure[] => {
      const chosen = sets.filter((set) => set.isFenced === isFenced);
      const label = isFenced ? 'fenced updates' : 'unfenced updates';
      return [
        [label, chosen.flatMap(({ accepted }) => accepted).length],
        [`${label} lost`, chosen.flatMap(lostUpdates).length],
      ];
    }),
  ],
};

function printRow(label: string, cells: (string | number)[]): void {
  console.log(label.padEnd(48) + cells.map((cell) => String(cell).padStart(10)).join(''));
}

/** `columns` has the figures of each trial. */
function printTable(title: string, trials: TrialResult[], columns: Figure[][]): void {
  const figures = columns.map((pairs) => new Map(pairs));
  const labels = [...new Set(figures.flatMap((column) => [...column.keys()]))];
  console.log();
  printRow(title, [...trials.map(({ name }) => name), 'total']);
  for (const label of labels.toSorted((a, b) => Number(a === 'all') - Number(b === 'all'))) {
    const cells = figures.map((column) => column.get(label));
    printRow(`  ${label}`, [
      ...cells.map((cell) => cell ?? '-'),
      cells.reduce<number>((sum, cell = 0) => sum + cell, 0),
    ]);
  }
}

export function printFigures(trials: TrialResult[]): void {
  for (const [title, section] of Object.entries(SECTIONS)) {
    const columns = trials.map(({ history }) => section(history));
    printTable(title, trials, columns);
  }
  const allowed = trials.map(({ verdicts }) => {
    const labels = verdicts.flatMap((verdict) => verdict.allowed).map(({ limit, anomaly }) => `${limit}: ${anomaly}`);
    return countBy(
      labels.map((label) => ({ label })),
      'label',
    );
  });
  printTable('Allowed by a stated limit', trials, allowed);
  const counts = trials.map(({ verdicts }) =>
    verdicts.map(({ title, violations }): Figure => [title, violations.length]),
  );
  printTable('Violations', trials, counts);
}

/** Times are shown as seconds since `origin`. */
export function printEvidence({ name, history, verdicts }: TrialResult, origin: number): void {
  const seconds = (time: number) => Number(((time - origin) / 1000).toFixed(4));
  const show = (record: object) => JSON.stringify(record, (key, value) => (TIMES.has(key) ? seconds(value) : value));
  for (const { title, violations } of verdicts.filter((verdict) => verdict.violations.length > 0)) {
    console.log(`\nFAILED on ${name}: ${title} (violations: ${violations.length})`);
    for (const { problem, at, evidence = [] } of violations.slice(0, MOST_VIOLATIONS_SHOWN)) {
      console.log(`  ${problem}${at === undefined ? '' : ` (at ${seconds(at)} s)`}`);
      for (const record of evidence) console.log(`    ${show(record)}`);
      if (at === undefined) continue;
      const recent = history.faults.filter(({ from, until }) => from <= at && at <= until + AFTERMATH_MS);
      for (const fault of recent) console.log(`    fault ${show(fault)}`);
    }
  }
}
