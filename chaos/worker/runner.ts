import type { AcquireOptions, CountDownLatch, LockClient } from '@relatch/client';
import { sleep } from '../../test/support/scope';
import { type Activity, type LatchResult, WORKLOAD_NAMES, type WorkloadName } from '../events';
import type { HoldTimes, LatchRequest } from '../protocol';
import type { Random } from '../random';
import { LEASE_MS } from '../settings';
import { now } from '../support';
import { LineUp } from './line-up';
import { type MainProcess, Operation, type WorkerState } from './operation';
import { relatch } from './product';
import { WORKLOADS } from './workloads';

/** Runs every workload in a loop of its own, and reports the errors that they meet. */
export class WorkloadRunner implements WorkerState {
  readonly locks: LockClient;
  readonly main: MainProcess;
  readonly fixedLeaseMs: number;
  holdUntil = 0;
  readonly #random: Random;
  readonly #hasCounters: boolean;
  readonly #workloads: WorkloadName[];
  #lastId: number;
  #loops: Promise<void>[] = [];
  #isStopping = false;
  /** For each workload, when the latest of its completed calls was made. */
  readonly #lastSuccess = new Map<Activity, number>();
  readonly #lineUps = new Map<string, LineUp>();

  constructor(
    workerId: number,
    locks: LockClient,
    main: MainProcess,
    random: Random,
    fixedLeaseMs: number,
    hasCounters: boolean,
  ) {
    this.#hasCounters = hasCounters;
    this.#workloads = WORKLOAD_NAMES.filter((workload) => hasCounters || workload !== 'semaphore');
    this.fixedLeaseMs = fixedLeaseMs;
    this.locks = locks;
    this.main = main;
    this.#random = random;
    this.#lastId = workerId * 1e9;
  }

  start(): void {
    this.#loops = this.#workloads.map((workload) => this.#repeat(workload));
  }

  /** Waiters are not aborted: each must get its lock, or its answer, as the others finish. */
  async stop(): Promise<void> {
    this.#isStopping = true;
    await Promise.all(this.#loops);
  }

  keepHolding(ms: number): void {
    this.holdUntil = now() + ms;
  }

  noteProgress(workload: Activity, askedAt: number): void {
    this.#lastSuccess.set(workload, Math.max(askedAt, this.#lastSuccess.get(workload) ?? -Infinity));
  }

  /** The workloads that have not made and completed a call since `time`. */
  idleSince(time: number): WorkloadName[] {
    return this.#workloads.filter((workload) => (this.#lastSuccess.get(workload) ?? -Infinity) < time);
  }

  newId(): number {
    return ++this.#lastId;
  }

  /** Resolves with 'done', or with the code of the error that ended the operation. */
  async runOnce(workload: WorkloadName, options: AcquireOptions, random = this.#random): Promise<string> {
    const op = new Operation(this, workload, options, random);
    try {
      await WORKLOADS[workload](op);
      return 'done';
    } catch (error) {
      return options.signal?.aborted && error === options.signal.reason
        ? 'aborted'
        : this.#report(workload, op.beganAt, error);
    }
  }

  /** Takes a lock on a lease that needs no renewal, and keeps it. */
  async holdFor(name: string, { holdMs, waitMs = 0 }: HoldTimes): Promise<void> {
    const op = new Operation(this, 'across a fault', { waitMs, leaseMs: holdMs + LEASE_MS }, this.#random);
    await this.locks
      .getLock(name)
      .withLock((hold) => op.keep(op.track(hold, { names: [name] }), op.beganAt + holdMs), op.options)
      .catch((error: unknown) => this.#report('across a fault', op.beganAt, error));
  }

  /** Tries new names on the master of `key` until one is granted. */
  async lockOnce(key: string): Promise<void> {
    let isGranted = false;
    while (!isGranted && !this.#isStopping) {
      const from = now();
      await this.locks
        .getLock(`{${key}} ${this.newId()}`)
        .withLock(() => (isGranted = true), { waitMs: LEASE_MS })
        .catch((error: unknown) => sleep(50, this.#report('across a fault', from, error)));
    }
  }

  lineUp(tag: string): LineUp {
    const newOperation = () => new Operation(this, 'line-up', {}, this.#random);
    const onError = (op: Operation, error: unknown) => void this.#report('line-up', op.beganAt, error);
    if (!this.#lineUps.has(tag)) this.#lineUps.set(tag, new LineUp(tag, this.#hasCounters, newOperation, onError));
    return this.#lineUps.get(tag)!;
  }

  async callLatch(name: string, request: LatchRequest): Promise<LatchResult> {
    const from = now();
    try {
      const result = await send(this.locks.getCountDownLatch(name), request);
      return { value: result === undefined ? undefined : Number(result), until: now() };
    } catch (error) {
      return { code: this.#report('latch', from, error) };
    }
  }

  async #repeat(workload: WorkloadName): Promise<void> {
    for (let count = 0; !this.#isStopping; count++) {
      const random = this.#random.for(workload).for(count);
      const began = now();
      const outcome = await this.runOnce(workload, drawOptions(random, this.fixedLeaseMs), random);
      // To be a cycle's victim is progress too. The checker says who may be one.
      if (outcome === 'done' || outcome === 'LOCK_DEADLOCK') this.noteProgress(workload, began);
      // A hot operation is many holds, and one process has to relay and record those of all workers.
      await sleep(random.between(50, workload === 'hot' ? 2000 : 400));
    }
  }

  #report(workload: Activity, from: number, error: unknown): string {
    const code = error instanceof relatch.LockError ? error.code : 'OTHER';
    // The stack says which of the ways to a loss was taken.
    const message = String((error as Error).stack);
    this.main.notify('record', 'error', { workload, code, message, from, until: now() });
    return code;
  }
}

function send(latch: CountDownLatch, request: LatchRequest): Promise<number | boolean | void> {
  if (request.method === 'trySetCount') return latch.trySetCount(request.count);
  if (request.method === 'wait') return latch.wait({ waitMs: request.waitMs });
  return latch[request.method]();
}

/** Mostly none. The rest make calls give up at awkward moments, or do without renewal. */
function drawOptions(random: Random, leaseMs: number): AcquireOptions {
  if (random.chance(0.7)) return {};
  return random.pick<() => AcquireOptions>([
    () => ({ waitMs: 0 }),
    () => ({ waitMs: random.between(1, 200) }),
    () => ({ signal: AbortSignal.timeout(random.between(0, 20)) }),
    () => ({ leaseMs }),
  ])();
}
