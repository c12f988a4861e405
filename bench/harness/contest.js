// Runs one trial for several libraries on several setups, so that drift in the machine's speed affects all alike.
//
// A trial has a `name`, `processes` per library, `rounds` of `durationMs`, and `measure(turn)`, which resolves with
// one round's figures. It may have a `warmUp`, a `warmUpMs`, a `setupWarmUpMs` and a `patienceMs` of its own,
// `totals` (figures to sum, where others are taken by median), and `quick` (what differs in a quick run).
// A setup has an `id`, a `title`, a `target` to connect to, and maybe Relatch's `options`, a `kind` of lock with its
// `size`, and the ids of the only `peers` that take part in it.
const { Scope, sleep } = require('../../test/support/scope');
const { isOurs } = require('../libraries');
const { pinToOneCore } = require('./pinning');
const { showProgress } = require('./progress');
const { median, sum } = require('./statistics');
const { Worker } = require('./worker');

const WARM_UP_MS = 2000;
const QUICK = { rounds: 1, durationMs: 60 };
/** How long a round may overrun before its library counts as stalled. */
const PATIENCE_MS = 20_000;
const STALLED = Symbol('stalled');

let namesUsed = 0;

/** One library's processes, and what they have measured. */
class Team {
  isStalled = false;
  #samples = new Map();

  constructor(scope, trial, library, setups, flags) {
    this.trial = trial;
    this.setups = setups.filter(({ peers }) => !peers || isOurs(library) || peers.includes(library.id));
    this.library = library;
    this.workers = Array.from(
      { length: library.processes ?? trial.processes },
      (_, index) => new Worker(scope, library, `${trial.name}-${library.id}-${index}`, flags),
    );
  }

  async connect() {
    for (const setup of this.setups) await Promise.all(this.workers.map((worker) => worker.ask(setup, 'connect')));
  }

  async warmUp(setup, durationMs) {
    await this.#play(this.trial.warmUp ?? this.trial.measure, setup, durationMs);
  }

  async measure(setup, durationMs) {
    if (!this.setups.includes(setup)) return;
    const figures = await this.#play(this.trial.measure, setup, durationMs);
    if (figures) this.#samples.set(setup, [...(this.#samples.get(setup) ?? []), figures]);
  }

  /** Each figure, the `rounds` that they come from, and the `library`. `undefined` if it has stalled, or takes no part. */
  summarize(setup) {
    const samples = this.#samples.get(setup);
    if (this.isStalled || !samples) return undefined;
    const summaryOf = (figure) => {
      const values = samples.map((sample) => sample[figure]);
      return this.trial.totals?.includes(figure) ? sum(values) : median(values);
    };
    const summaries = Object.keys(samples[0]).map((figure) => [figure, summaryOf(figure)]);
    return { ...Object.fromEntries(summaries), rounds: samples, library: this.library };
  }

  async #play(measure, setup, durationMs) {
    if (this.isStalled) return undefined;
    const workers = this.workers.map((worker) => (job, parameters) => worker.ask(setup, job, parameters));
    const turn = { workers, setup, durationMs, library: this.library, name: `bench:${++namesUsed}` };
    const figures = await Promise.race([
      measure(turn),
      sleep(durationMs + (this.trial.patienceMs ?? PATIENCE_MS), STALLED, { ref: false }),
    ]);
    if (figures !== STALLED) return figures;
    this.isStalled = true;
    await Promise.all(this.workers.map((worker) => worker.kill()));
    return undefined;
  }
}

/** Resolves with `figuresOf(libraryId, setupId)`. `pinnedWith` are servers that share one core with the workers. */
async function runContest(flags, fullTrial, { libraries, setups, pinnedWith }) {
  const trial = flags.quick ? { ...fullTrial, ...QUICK, ...fullTrial.quick } : fullTrial;
  const scope = new Scope();
  try {
    showProgress(`${trial.name}: starting`);
    const teams = libraries.map((library) => new Team(scope, trial, library, setups, flags));
    await Promise.all(teams.map((team) => team.connect()));
    if (!flags.quick) await warmUp(trial, teams);
    // After the warm-up, so that compilers have had every core.
    if (pinnedWith) {
      const workers = teams.filter((team) => !team.isStalled).flatMap((team) => team.workers);
      pinToOneCore([...pinnedWith.map((server) => server.process), ...workers].map(({ pid }) => pid));
    }
    await playRounds(trial, flags.rounds ?? trial.rounds, teams, setups);
    return (libraryId, setupId) =>
      teams.find(({ library }) => library.id === libraryId)?.summarize(setups.find(({ id }) => id === setupId));
  } finally {
    await scope.close();
  }
}

async function warmUp(trial, teams) {
  for (const team of teams) {
    showProgress(`${trial.name}: warming up ${team.library.title}`);
    const durationMs = Math.max(trial.warmUpMs ?? WARM_UP_MS, team.library.warmUpMs ?? 0);
    // Each setup loads its scripts, fills its pools, and makes V8 discard some code. So the long warm-up comes last.
    const [first] = team.setups;
    const setupMs = trial.setupWarmUpMs ?? Math.min(WARM_UP_MS / 4, durationMs / 8);
    for (const setup of team.setups) await team.warmUp(setup, setupMs);
    await team.warmUp(first, durationMs);
  }
}

async function playRounds({ name, durationMs }, rounds, teams, setups) {
  for (let round = 0; round < rounds; round++) {
    showProgress(`${name}: round ${round + 1} of ${rounds}`);
    for (const setup of setups) {
      // Back and forth, so that no library always follows the same one.
      for (const team of round % 2 ? teams.toReversed() : teams) await team.measure(setup, durationMs);
    }
  }
}

module.exports = { runContest };
