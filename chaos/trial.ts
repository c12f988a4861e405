import { BOTH_CLIENTS } from '../test/support/clients';
import { FaultyLink } from '../test/support/proxy';
import { inParallel, type Scope, sleep } from '../test/support/scope';
import { type Worker, WorkerPool } from './workers';
import { WORKER_FAULTS } from './faults/workers';
import { LatchRounds } from './latches';
import { leftoversOn } from './leftovers';
import { HANG_MS } from './settings';
import { isDoneWithin, now } from './support';
import type { Deployment, Faults, ServerFaultContext, WorkerFaultContext } from './deployment';
import type { History } from './history';
import type { Random } from './random';

const WORKERS = 4;
/** Time without faults before and after them, in which the fair lock's order can be judged. */
const QUIET_MS = 2000;
const LOCK_NAMES = ['plain', 'fenced', 'fair', 'simple', 'non-reentrant', 'read-write', 'semaphore'];

/** Every workload on one deployment: with faults for a time, then without, and then to a stop. */
export class Trial {
  readonly workers: Worker[] = [];
  readonly history: History;
  isOver = false;
  readonly #deployment: Deployment;
  readonly #random: Random;
  readonly #scope: Scope;
  readonly #pool: WorkerPool;
  readonly #latches: LatchRounds;
  /** For each place in `workers`, a link of its own to every server. */
  #links: FaultyLink[][] = [];

  constructor(scope: Scope, deployment: Deployment, random: Random) {
    this.#scope = scope;
    this.#deployment = deployment;
    this.#random = random;
    this.#pool = new WorkerPool(scope);
    this.#latches = new LatchRounds(this, random.for('latches'));
    this.history = this.#pool.history;
    scope.onClose(() => (this.isOver = true));
  }

  /** Resolves with the history. */
  async run(faultsForMs: number): Promise<History> {
    const { ports, faults } = this.#deployment;
    const linkToAll = () => Promise.all(ports.map((port) => FaultyLink.start(this.#scope, { port })));
    this.#links = await inParallel(WORKERS, linkToAll);
    await inParallel(WORKERS, (place: number) => this.#startWorker(place, this.#random.for(`worker ${place}`)));
    this.#latches.start();
    await sleep(QUIET_MS);

    // Two streams, so that workers are also struck in the middle of a failover.
    const endsAt = now() + faultsForMs;
    await Promise.all([
      this.#inject(WORKER_FAULTS, endsAt, this.#random.for('worker faults'), (random) => this.#aimAtWorker(random)),
      this.#inject(faults, endsAt, this.#random.for('server faults'), (random) => this.#aimAtServers(random)),
    ]);
    this.history.faultsEndedAt = now();
    await sleep(QUIET_MS);

    await this.#windDown();
    this.history.sets = this.#pool.store.contents();
    return this.history;
  }

  async #startWorker(place: number, random: Random) {
    const { target, ports } = this.#deployment;
    const portMap = Object.fromEntries(ports.map((port, index) => [port, this.#links[place]![index]!.port]));
    const client = BOTH_CLIENTS[place % BOTH_CLIENTS.length]!;
    this.workers[place] = await this.#pool.spawn({ client, target, portMap, seed: random.seed });
    await this.workers[place].call('start');
  }

  /** Injects every type in random order, round after round. The first round is always finished, so that no type is ever missed. */
  async #inject<Context extends { random: Random; worker?: Worker }>(
    faults: Faults<Context>,
    endsAt: number,
    order: Random,
    aim: (random: Random) => Context,
  ) {
    for (let round = 0; round === 0 || now() < endsAt; round++) {
      for (const [type, inject] of order.shuffle(Object.entries(faults))) {
        if (this.isOver || (round > 0 && now() >= endsAt)) return;
        const random = order.for(`${round} ${type}`);
        const context = aim(random);
        const fault = { type, target: context.worker?.name ?? 'servers', from: now(), until: Infinity };
        this.history.faults.push(fault);
        const isRepaired = await isDoneWithin(2 * HANG_MS, inject(context));
        if (!isRepaired) throw new Error(`The fault "${type}" on ${fault.target} was never repaired`);
        fault.until = now();
        await sleep(random.between(500, 1500));
      }
    }
  }

  #aimAtWorker(random: Random): WorkerFaultContext {
    const place = random.between(0, WORKERS - 1);
    return {
      random,
      worker: this.workers[place]!,
      links: this.#links[place]!,
      replace: () => this.#startWorker(place, random),
    };
  }

  #aimAtServers(random: Random): ServerFaultContext {
    return { random, key: random.pick([...LOCK_NAMES, this.#latches.name]), workers: random.shuffle(this.workers) };
  }

  async #windDown() {
    const { stalls, leftovers } = this.history;
    const frozen = await this.#lateWorkers('no longer answers', (worker) => worker.call('keepHolding', 0));
    if (frozen.length > 0) return void stalls.push(...frozen);
    stalls.push(...(await whatRemains(() => this.#idleWorkloads())));
    stalls.push(...(await this.#lateWorkers('has a call that never ends', (worker) => worker.call('stop'))));
    if (!(await isDoneWithin(HANG_MS, this.#latches.stop()))) stalls.push('a latch round never ends');
    // Before shutdown, which would hide a subscription or a renewal that had been forgotten.
    leftovers.push(...(await whatRemains(() => Promise.all(this.#deployment.nodes.map(leftoversOn)))));
    leftovers.push(...(await this.#lateWorkers('did not exit after shutdown', (worker) => worker.shutdown())));
  }

  async #idleWorkloads() {
    const { faultsEndedAt } = this.history;
    const idle = this.workers.map(async (worker) => {
      const workloads = (await worker.call('idleSince', faultsEndedAt)) ?? ['any'];
      return workloads.map((workload) => `${worker.name} completed no operation of ${workload}`);
    });
    return [
      ...(await Promise.all(idle)),
      this.#latches.lastCleanRound < faultsEndedAt ? 'no latch round completed' : [],
    ];
  }

  async #lateWorkers(complaint: string, task: (worker: Worker) => Promise<unknown>) {
    const inTime = await Promise.all(this.workers.map((worker) => isDoneWithin(HANG_MS, task(worker))));
    return this.workers.filter((_, place) => !inTime[place]).map(({ name }) => `${name} ${complaint}`);
  }
}

/** Asks `list` until it is empty or `HANG_MS` has passed, and resolves with its last answer, flattened. */
async function whatRemains(list: () => Promise<(string | string[])[]>): Promise<string[]> {
  const deadline = now() + HANG_MS;
  for (;;) {
    const remaining = (await list()).flat();
    if (remaining.length === 0 || now() > deadline) return remaining;
    await sleep(100);
  }
}
