import { inParallel, type Scope, sleep } from '../test/support/scope';
import type { Deployment, Faults, ServerFaultContext } from './deployment';
import { WORKER_FAULTS } from './faults/workers';
import type { History } from './history';
import { LatchRounds } from './latches';
import { leftoversOn, sweepWitnessesOn } from './leftovers';
import { hasCounters } from './protocol';
import type { Random } from './random';
import { HANG_MS, WORKERS } from './settings';
import { isDoneWithin, now } from './support';
import { WorkerGroup } from './worker-group';
import { type Worker, WorkerPool } from './workers';

/** Time without faults before and after them, in which the fair lock's order can be judged. */
const QUIET_MS = 2000;
/** Each strikes its own share of the workers, beside the one that strikes the servers. */
const WORKER_FAULT_STREAMS = 2;
const LOCK_NAMES = ['plain', 'fenced', 'fair', 'simple', 'non-reentrant', 'read-write', 'semaphore', 'hot'];

export interface FaultPlan {
  forMs: number;
  /** Leaves out the types whose names do not contain this. */
  matching: string;
}

/** Every workload on one deployment: with faults for a time, then without, and then to a stop. */
export class Trial {
  readonly workers: Worker[];
  readonly history: History;
  isOver = false;
  readonly #deployment: Deployment;
  readonly #random: Random;
  readonly #scope: Scope;
  readonly #pool: WorkerPool;
  readonly #group: WorkerGroup;
  readonly #latches: LatchRounds;

  constructor(scope: Scope, deployment: Deployment, random: Random) {
    this.#scope = scope;
    this.#deployment = deployment;
    this.#random = random;
    this.#pool = new WorkerPool(scope);
    this.#group = new WorkerGroup(this.#pool, deployment);
    this.#latches = new LatchRounds(this, random.for('latches'));
    this.workers = this.#group.workers;
    this.history = this.#pool.history;
    this.history.expectedEntries = deployment.expectedEntries ?? [];
    this.history.mustKeepHolds = deployment.mustKeepHolds ?? false;
    this.history.hasSeveralQueues = deployment.hasSeveralQueues ?? false;
    scope.onClose(() => (this.isOver = true));
  }

  async run(plan: FaultPlan): Promise<History> {
    await this.#group.start(this.#scope, this.#random);
    if (hasCounters(this.#deployment.target)) this.#latches.start();
    await sleep(QUIET_MS);

    // Side by side, so that workers are also struck in the middle of a failover.
    await Promise.all([
      this.#inject(this.#deployment.faults, plan, 'server faults', (random) => this.#aimAtServers(random)),
      inParallel(this.#streams, (stream: number) =>
        this.#inject(WORKER_FAULTS, plan, `worker faults ${stream}`, (random) => this.#aimAtWorker(stream, random)),
      ),
    ]);
    // A client may rightly stand back for a few seconds after the last fault.
    await this.#group.untilAllGranted('fair');
    this.history.faultsEndedAt = now();
    await sleep(QUIET_MS);

    await this.#windDown();
    this.history.sets = this.#pool.store.contents();
    return this.history;
  }

  get #streams(): number {
    return this.#deployment.workerFaultStreams ?? WORKER_FAULT_STREAMS;
  }

  /** Injects every type in random order, round after round. The first round is always finished, to miss no type. */
  async #inject<Context extends { random: Random; worker?: Worker }>(
    faults: Faults<Context>,
    { forMs, matching }: FaultPlan,
    stream: string,
    aim: (random: Random) => Context,
  ): Promise<void> {
    const [order, endsAt] = [this.#random.for(stream), now() + forMs];
    const chosen = Object.entries(faults).filter(([type]) => type.includes(matching));
    for (let round = 0; chosen.length > 0; round++) {
      for (const [type, inject] of order.shuffle(chosen)) {
        if (this.isOver || (round > 0 && now() >= endsAt)) return;
        const random = order.for(`${round} ${type}`);
        const context = aim(random);
        const fault = { type, target: context.worker?.name ?? 'servers', from: now(), until: Infinity };
        this.history.faults.push(fault);
        const isRepaired = await isDoneWithin(3 * HANG_MS, inject(context));
        if (!isRepaired) throw new Error(`The fault "${type}" on ${fault.target} was never repaired`);
        fault.until = now();
        await sleep(random.between(300, 1100));
      }
    }
  }

  #aimAtWorker(stream: number, random: Random) {
    const share = WORKERS / this.#streams;
    const [place, rivalPlace] = random.shuffle(Array.from({ length: share }, (_, index) => stream * share + index));
    return this.#group.aimAt(place!, rivalPlace!, random);
  }

  #aimAtServers(random: Random): ServerFaultContext {
    const { faults, limitPeriods } = this.history;
    const key = random.pick([...LOCK_NAMES, this.#latches.name]);
    return {
      random,
      key,
      name: `{${key}} across fault ${faults.length}`,
      group: this.#group,
      limitApplied: (limit, from) => limitPeriods.push({ limit, from, until: now() }),
    };
  }

  async #windDown() {
    const { stalls, leftovers } = this.history;
    const frozen = await this.#lateWorkers('no longer answers', (worker) => worker.call('keepHolding', 0));
    if (frozen.length > 0) return void stalls.push(...frozen);
    stalls.push(...(await whatRemains(() => this.#idleWorkloads())));
    // Before the workloads stop, so that it cannot hide a witness which their last releases leave.
    leftovers.push(...(await whatRemains(() => Promise.all(this.#deployment.nodes.map(sweepWitnessesOn)))));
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
      return workloads.map((workload) => `${worker.name} completed no call of ${workload}`);
    });
    const isLatchIdle = hasCounters(this.#deployment.target) && this.#latches.lastCleanRound < faultsEndedAt;
    return [...(await Promise.all(idle)), isLatchIdle ? 'no latch round completed' : []];
  }

  async #lateWorkers(complaint: string, task: (worker: Worker) => Promise<unknown>) {
    const inTime = await Promise.all(this.workers.map((worker) => isDoneWithin(HANG_MS, task(worker))));
    return this.workers.filter((_, place) => !inTime[place]).map(({ name }) => `${name} ${complaint}`);
  }
}

/** Asks `list` until it is empty or has not shrunk for `HANG_MS`, and resolves with its last answer, flattened. */
async function whatRemains(list: () => Promise<(string | string[])[]>): Promise<string[]> {
  let [fewest, deadline] = [Infinity, Infinity];
  for (;;) {
    const remaining = (await list()).flat();
    if (remaining.length < fewest) [fewest, deadline] = [remaining.length, now() + HANG_MS];
    if (remaining.length === 0 || now() > deadline) return remaining;
    await sleep(100);
  }
}
