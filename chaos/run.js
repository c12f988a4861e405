// The fault run: every kind of lock, on real servers, under faults, with its history checked afterwards.
const { randomInt } = require('node:crypto');
const { isDeepStrictEqual, parseArgs } = require('node:util');
const { Scope } = require('../test/support/scope');
const { check } = require('./check');
const { CONTROLS } = require('./controls');
const { startReplicatedCluster } = require('./faults/cluster');
const { startSentinel } = require('./faults/sentinel');
const { startSingle } = require('./faults/single');
const { printEvidence, printFigures } = require('./report');
const { PATIENCE_MS } = require('./settings');
const { Dice, isDoneWithin, now } = require('./support');
const { Trial } = require('./trial');

const DEPLOYMENTS = { single: startSingle, sentinel: startSentinel, cluster: startReplicatedCluster };
/** What a trial may need beyond its time of faults, if every one of its steps runs out of patience. */
const OVERTIME_MS = 8 * PATIENCE_MS;
const USAGE = `Usage: npm run chaos -- [--seed TEXT] [--minutes N] [--only ${Object.keys(DEPLOYMENTS).join('|')}]
  --seed     fixes the order of faults and the workers' choices, though not their timing (default: random)
  --minutes  how long faults go on; every type occurs at least once (default: 0.6)
  --only     one deployment, and no controls`;

function readArguments() {
  const { values } = parseArgs({
    options: {
      seed: { type: 'string', default: String(randomInt(1e6)) },
      minutes: { type: 'string', default: '0.6' },
      only: { type: 'string' },
    },
  });
  const minutes = Number(values.minutes);
  if (!(minutes > 0 && minutes <= 1440)) throw new RangeError('--minutes must be above 0 and at most 1440.');
  if (values.only !== undefined && !Object.hasOwn(DEPLOYMENTS, values.only)) {
    throw new RangeError(`There is no deployment called ${values.only}.`);
  }
  return { ...values, minutes };
}

/** Resolves with `{ result }` or `{ error }`, once all that `task` started has ended. */
async function contained(limitMs, task) {
  const scope = new Scope();
  try {
    const work = task(scope);
    if (!(await isDoneWithin(limitMs, work))) throw new Error(`Not finished after ${limitMs} ms`);
    return { result: await work };
  } catch (error) {
    return { error };
  } finally {
    await scope.close();
  }
}

async function runTrial(name, seed, faultsForMs) {
  const { result: history, error } = await contained(faultsForMs + OVERTIME_MS, async (scope) => {
    const deployment = await DEPLOYMENTS[name](scope);
    return new Trial(scope, deployment, new Dice(seed).for(name)).run(faultsForMs);
  });
  return error ? { name, error } : { name, history, verdicts: check(history) };
}

/** One after another, to leave the processor to the trials. */
async function runControls() {
  const outcomes = [];
  for (const { title, stage, expected } of CONTROLS) {
    const { result, error } = await contained(OVERTIME_MS, stage);
    outcomes.push({ title, isPassed: isDeepStrictEqual(result, expected), seen: error ?? result, expected });
  }
  return outcomes;
}

/** Resolves with whether every check passed. */
async function main({ seed, minutes, only }) {
  const names = only ? [only] : Object.keys(DEPLOYMENTS);
  const origin = now();
  console.log(`Seed ${seed}: ${minutes} minutes of faults on ${names.join(', ')}, with ioredis and node-redis`);
  const [controls, ...trials] = await Promise.all([
    only ? [] : runControls(),
    ...names.map((name) => runTrial(name, seed, minutes * 60_000)),
  ]);
  const [finished, broken] = [trials.filter(({ error }) => !error), trials.filter(({ error }) => error)];

  printFigures(finished);
  if (controls.length > 0) console.log('\nControls');
  for (const { title, isPassed, seen, expected } of controls) {
    console.log(`  ${isPassed ? 'ok' : 'FAILED'}: ${title}`, ...(isPassed ? [] : [{ expected, seen }]));
  }
  for (const trial of finished) printEvidence(trial, origin);
  for (const { name, error } of broken) console.log(`\nFAILED on ${name}: the trial broke down.`, error);

  const passes = [
    ...finished.flatMap(({ verdicts }) => verdicts.map(({ violations }) => violations.length === 0)),
    ...controls.map(({ isPassed }) => isPassed),
    ...broken.map(() => false),
  ];
  const failed = passes.filter((isPassed) => !isPassed).length;
  console.log(`\nSeed ${seed}, ${Math.round((now() - origin) / 1000)} s`);
  if (failed > 0) console.log(`Again: npm run chaos -- --seed ${seed} --minutes ${minutes}`);
  console.log(`${passes.length - failed} passed, ${failed} failed`);
  return failed === 0;
}

let settings;
try {
  settings = readArguments();
} catch (error) {
  console.error(`${error.message}\n${USAGE}`);
  process.exit(2);
}
// Exiting, unlike the default for a signal, ends the servers and any worker that is paused.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
// A trial that broke down may have left loops running, so the process is not left to end by itself.
void main(settings).then((isPassed) => process.stdout.write('', () => process.exit(isPassed ? 0 : 1)));
