const { BOTH_CLIENTS } = require('../test/support/clients');
const { FaultyLink } = require('../test/support/proxy');
const { inParallel, sleep } = require('../test/support/scope');
const { Crew } = require('./crew');
const { WORKER_FAULTS } = require('./faults/workers');
const { LatchRounds } = require('./latches');
const { leftoversOn } = require('./leftovers');
const { PATIENCE_MS } = require('./settings');
const { isDoneWithin, now } = require('./support');

const WORKERS = 4;
/** Time without faults before and after them, in which the fair lock's order can be judged. */
const CALM_MS = 2000;
const LOCK_NAMES = ['plain', 'fenced', 'fair', 'simple', 'non-reentrant', 'read-write', 'semaphore'];

/** Every workload on one deployment: with faults for a time, then without, and then to a stop. */
class Trial {
  workers = [];
  isOver = false;
  #deployment;
  #dice;
  #scope;
  #crew;
  #latches;
  /** For each place in `workers`, a link of its own to every server. */
  #links = [];

  constructor(scope, deployment, dice) {
    this.#scope = scope;
    this.#deployment = deployment;
    this.#dice = dice;
    this.#crew = new Crew(scope);
    this.#latches = new LatchRounds(this, dice.for('latches'));
    this.history = this.#crew.history;
    scope.onClose(() => (this.isOver = true));
  }

  /** Resolves with the history. */
  async run(faultsForMs) {
    const { servers, faults } = this.#deployment;
    const linkToAll = () => Promise.all(servers.map((server) => FaultyLink.start(this.#scope, server)));
    this.#links = await inParallel(WORKERS, linkToAll);
    await inParallel(WORKERS, (place) => this.#fill(place, this.#dice.for(`worker ${place}`)));
    this.#latches.start();
    await sleep(CALM_MS);

    // Two streams, so that workers are also struck in the middle of a failover.
    const endsAt = now() + faultsForMs;
    await Promise.all([
      this.#inflict(WORKER_FAULTS, endsAt, this.#dice.for('worker faults'), (dice) => this.#aimAtWorker(dice)),
      this.#inflict(faults, endsAt, this.#dice.for('server faults'), (dice) => this.#aimAtServers(dice)),
    ]);
    this.history.calmFrom = now();
    await sleep(CALM_MS);

    await this.#windDown();
    this.history.sets = this.#crew.store.contents();
    return this.history;
  }

  async #fill(place, dice) {
    const { target, servers } = this.#deployment;
    const detours = Object.fromEntries(servers.map(({ port }, index) => [port, this.#links[place][index].port]));
    const client = BOTH_CLIENTS[place % BOTH_CLIENTS.length];
    this.workers[place] = await this.#crew.hire({ client, target, detours, seed: dice.seed });
    await this.workers[place].call('start');
  }

  /** Deals faults from a shuffled deck. The first deck is always played out, so that no type is ever missed. */
  async #inflict(faults, endsAt, dealer, aim) {
    for (let deck = 0; deck === 0 || now() < endsAt; deck++) {
      for (const type of dealer.shuffle(Object.keys(faults))) {
        if (this.isOver || (deck > 0 && now() >= endsAt)) return;
        const dice = dealer.for(`${deck} ${type}`);
        const context = { dice, ...aim(dice) };
        const fault = { type, target: context.worker?.name ?? 'servers', from: now() };
        this.history.faults.push(fault);
        const isRepaired = await isDoneWithin(2 * PATIENCE_MS, faults[type](context));
        if (!isRepaired) throw new Error(`The fault "${type}" on ${fault.target} was never repaired`);
        fault.until = now();
        await sleep(dice.between(500, 1500));
      }
    }
  }

  #aimAtWorker(dice) {
    const place = dice.between(0, WORKERS - 1);
    return { worker: this.workers[place], links: this.#links[place], replace: () => this.#fill(place, dice) };
  }

  /** In a cluster, `key` decides which master or slot is struck. */
  #aimAtServers(dice) {
    return { key: dice.pick([...LOCK_NAMES, this.#latches.name]), workers: dice.shuffle(this.workers) };
  }

  async #windDown() {
    const { stalls, leftovers } = this.history;
    const frozen = await this.#lateWorkers('no longer answers', (worker) => worker.call('linger', 0));
    if (frozen.length > 0) return void stalls.push(...frozen);
    stalls.push(...(await whatRemains(() => this.#idleWorkloads())));
    stalls.push(...(await this.#lateWorkers('has a call that never ends', (worker) => worker.call('stop'))));
    if (!(await isDoneWithin(PATIENCE_MS, this.#latches.stop()))) stalls.push('a latch round never ends');
    // Before shutdown, which would hide a subscription or a renewal that had been forgotten.
    leftovers.push(...(await whatRemains(() => Promise.all(this.#deployment.nodes.map(leftoversOn)))));
    leftovers.push(...(await this.#lateWorkers('did not exit after shutdown', (worker) => worker.dismiss())));
  }

  async #idleWorkloads() {
    const { calmFrom } = this.history;
    const idle = this.workers.map(async (worker) => {
      const workloads = (await worker.call('idleSince', calmFrom)) ?? ['any'];
      return workloads.map((workload) => `${worker.name} completed no turn of ${workload}`);
    });
    return [...(await Promise.all(idle)), this.#latches.lastCleanRound < calmFrom ? 'no latch round completed' : []];
  }

  async #lateWorkers(complaint, task) {
    const inTime = await Promise.all(this.workers.map((worker) => isDoneWithin(PATIENCE_MS, task(worker))));
    return this.workers.filter((_, place) => !inTime[place]).map(({ name }) => `${name} ${complaint}`);
  }
}

/** Asks `list` until it is empty or patience ends, and resolves with its last answer, flattened. */
async function whatRemains(list) {
  const deadline = now() + PATIENCE_MS;
  for (;;) {
    const remaining = (await list()).flat();
    if (remaining.length === 0 || now() > deadline) return remaining;
    await sleep(100);
  }
}

module.exports = { Trial };
