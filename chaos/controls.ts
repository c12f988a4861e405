// Staged accidents that the checker must notice. Each is staged again with the remedy, and must then do no harm.
// Every step waits for the one before it, so the outcome does not depend on timing.
import type { AcquireOptions, LockClientOptions } from '@relatch/client';
import { startReplica } from '../test/support/deployments';
import { Endpoint } from '../test/support/endpoint';
import { FaultyLink } from '../test/support/proxy';
import { inParallel, type Scope, sleep } from '../test/support/scope';
import { type Server, startServer } from '../test/support/server';
import { isVanishedHold } from './check/errors';
import { exclusion } from './check/holds';
import { lostUpdates } from './check/sets';
import { type Worker, WorkerPool } from './workers';
import { HANG_MS, QUORUM_SIZE, RESTARTS_APART_MS } from './settings';
import type { WorkloadName } from './events';
import type { Address } from './protocol';
import { until } from './support';

interface Interleaving {
  workload: WorkloadName;
  options?: AcquireOptions;
  /** Resolves with the second worker. */
  accident(): Promise<Worker>;
  repair(): void;
}

function spawn(pool: WorkerPool, client: string, { host, port }: Address, options: LockClientOptions = {}) {
  return pool.spawn({
    client,
    target: { host, port },
    seed: client,
    options: { commandTimeoutMs: HANG_MS, ...options },
  });
}

/** The first worker reads and is held there. Then comes the accident, then the second worker's whole update. */
async function interleave(first: Worker, { workload, options = {}, accident, repair }: Interleaving) {
  const unblock = first.blockReads();
  const midUpdate = first.untilMidUpdate();
  const firstUpdate = first.call('runOnce', workload, options);
  await Promise.race([midUpdate, firstUpdate]);
  const second = await accident();
  await until(async () => (await second.call('runOnce', workload)) === 'done');
  repair();
  unblock();
  return firstUpdate;
}

function damageOf({ history, store }: WorkerPool) {
  return { lost: store.contents().flatMap(lostUpdates).length, overlaps: exclusion(history).length };
}

async function pausedHolder(scope: Scope, workload: WorkloadName) {
  const pool = new WorkerPool(scope);
  const server = await startServer(scope);
  const [first, second] = await Promise.all([spawn(pool, 'ioredis', server), spawn(pool, 'node-redis', server)]);
  const outcome = await interleave(first, {
    workload,
    async accident() {
      first.pause();
      return second;
    },
    repair: () => first.resume(),
  });
  return { ...damageOf(pool), outcome };
}

/**
 * The replica hears nothing of the first worker's grant, and then takes over the master's address. Neither worker can
 * notice: the first one is cut off until the second has been inside, and the second has never seen the old master.
 */
async function failoverToStaleReplica(scope: Scope, replicas: number | 'auto') {
  const pool = new WorkerPool(scope);
  const master = await startServer(scope);
  const replica = await startReplica(scope, master);
  const address = await Endpoint.start(scope, master);
  const first = await spawn(pool, 'ioredis', address, { replicas });
  // It stays until it hears of the loss. A release that has to be resent would take the missing key for its own work.
  await first.call('keepHolding', HANG_MS);
  replica.link.isSilent = true;
  const outcome = await interleave(first, {
    workload: 'plain',
    options: { waitMs: 0, leaseMs: 10 * HANG_MS },
    async accident() {
      address.forget();
      await master.stop();
      await replica.admin.replicaof('NO', 'ONE');
      return spawn(pool, 'node-redis', replica, { replicas });
    },
    repair() {
      address.switchTo(replica);
      address.heal();
    },
  });
  return { ...damageOf(pool), outcome, vanished: pool.history.errors.filter(isVanishedHold).length };
}

/**
 * The holder has two servers of three, and one of them restarts without data. The holder can reach neither that one nor
 * the third, so it cannot notice. The rival reaches all. It tries a few times, since a try does not wait for a slow
 * reconnection.
 */
async function restartInQuorum(scope: Scope, ignoresRestarts: boolean) {
  const pool = new WorkerPool(scope);
  const servers: Server[] = await inParallel(QUORUM_SIZE, () => startServer(scope));
  const restartIsDue = sleep(RESTARTS_APART_MS);
  const links = await Promise.all(servers.map((server) => FaultyLink.start(scope, server)));
  const options = { commandTimeoutMs: HANG_MS, watchdogTimeoutMs: 10 * HANG_MS };
  const settingsFor = (addresses: Address[]) => {
    const target = { quorum: addresses.map(({ host, port }) => ({ host, port })) };
    return { client: 'node-redis', target, seed: 'restart', options };
  };
  const [holder, rival] = await Promise.all([
    pool.spawn(settingsFor(links)),
    pool.spawn({ ...settingsFor(servers), ignoresRestarts }),
  ]);
  links[2]!.isSilent = true;
  const unblock = holder.blockReads();
  await Promise.race([holder.untilMidUpdate(), holder.call('runOnce', 'plain')]);
  await restartIsDue;
  links[1]!.isSilent = true;
  await servers[1]!.stop();
  await servers[1]!.start();
  let rivalOutcome;
  for (let tries = 0; tries < 5 && rivalOutcome !== 'done'; tries++) {
    await sleep(200 * tries);
    rivalOutcome = await rival.call('runOnce', 'plain', { waitMs: 0 });
  }
  const writes = () => pool.store.contents().flatMap(({ accepted }) => accepted).length;
  const writesBefore = writes();
  unblock();
  await until(() => writes() > writesBefore);
  return { ...damageOf(pool), rivalOutcome };
}

/** `outcome` is what the first worker is told. */
export const CONTROLS = [
  {
    title: 'a paused holder of a plain lock loses an update',
    stage: (scope: Scope) => pausedHolder(scope, 'plain'),
    expected: { lost: 1, overlaps: 0, outcome: 'LOCK_LOST' },
  },
  {
    title: 'with a fenced lock it loses none',
    stage: (scope: Scope) => pausedHolder(scope, 'fenced'),
    expected: { lost: 0, overlaps: 0, outcome: 'LOCK_LOST' },
  },
  {
    title: 'a failover with replicas: 0 gives two holders and loses an update',
    stage: (scope: Scope) => failoverToStaleReplica(scope, 0),
    expected: { lost: 1, overlaps: 1, outcome: 'LOCK_LOST', vanished: 1 },
  },
  {
    title: "with replicas: 'auto' it does neither",
    stage: (scope: Scope) => failoverToStaleReplica(scope, 'auto'),
    expected: { lost: 0, overlaps: 0, outcome: 'NOT_REPLICATED', vanished: 0 },
  },
  {
    title: 'a restart in a quorum without the restart rule gives two holders and loses an update',
    stage: (scope: Scope) => restartInQuorum(scope, true),
    expected: { lost: 1, overlaps: 1, rivalOutcome: 'done' },
  },
  {
    title: 'with the rule it does neither',
    stage: (scope: Scope) => restartInQuorum(scope, false),
    expected: { lost: 0, overlaps: 0, rivalOutcome: 'LOCK_TIMEOUT' },
  },
];
