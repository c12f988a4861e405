import { roleOf, startSentinels } from '../../test/support/deployments';
import { type Scope, sleep } from '../../test/support/scope';
import type { Server } from '../../test/support/server';
import type { Deployment } from '../deployment';
import { DETECTION_MS, LEASE_MS } from '../settings';
import { until } from '../support';
import { failovers, flushScripts } from './failover';

const REPLICAS = 2;
/** Sentinel promotes the replica with the lowest number. */
const PRIORITY = { chosen: '1', other: '100' };

/** A master, two replicas and three Sentinels. */
export async function startSentinel(scope: Scope): Promise<Deployment> {
  const servers = await startSentinels(scope, {
    replicas: REPLICAS,
    sentinels: 3,
    downAfterMs: DETECTION_MS,
    isPartitionable: true,
  });
  const { nodes, sentinels, seed } = servers;

  const askAll = (...words: (string | number)[]) =>
    Promise.all(sentinels.map(({ admin }) => admin.call('SENTINEL', ...words)));
  await Promise.all(sentinels.map(speedUp));
  // A split vote is then repeated after 4 seconds.
  await askAll('SET', seed.name, 'failover-timeout', 2000);

  async function agreedMaster(): Promise<Server | undefined> {
    const named = new Set(await Promise.all(sentinels.map((witness) => servers.master(witness))));
    return named.size === 1 ? [...named][0] : undefined;
  }

  const priorityOf = (port: number, chosen: Server) =>
    port === chosen.announcedPort ? PRIORITY.chosen : PRIORITY.other;

  /** Whether every Sentinel finds all replicas usable, and would promote this one. */
  async function wouldPromote(chosen: Server): Promise<boolean> {
    const views = ((await askAll('REPLICAS', seed.name)) as string[][][]).flat();
    return (
      views.length === REPLICAS * sentinels.length &&
      views.every((fields) => {
        const field = (name: string) => fields[fields.indexOf(name) + 1];
        const isUsable = field('flags') === 'slave' && field('master-link-status') === 'ok';
        return isUsable && field('slave-priority') === priorityOf(Number(field('port')), chosen);
      })
    );
  }

  return {
    target: seed,
    nodes,
    entrances: [...nodes, ...sentinels],
    faults: {
      'scripts flushed': () => flushScripts(nodes),

      async 'one Sentinel crashed'({ random }) {
        const sentinel = random.pick(sentinels);
        await sentinel.stop();
        await sleep(random.between(100, LEASE_MS / 2));
        await sentinel.start();
        await speedUp(sentinel);
      },

      ...failovers({
        replicas: REPLICAS,
        async choosePair({ random }) {
          const master = await until(agreedMaster);
          const replica = random.pick(nodes.filter((node) => node !== master));
          for (const { admin, announcedPort } of nodes) {
            await admin.config('SET', 'replica-priority', priorityOf(announcedPort, replica));
          }
          await until(() => wouldPromote(replica));
          return { master, replica };
        },
        untilNamed: (node) => until(async () => (await agreedMaster()) === node && (await roleOf(node)) === 'master'),
        failOver: () => servers.failOver(),
        isolate: servers.isolate,
        setDetectionTime: (ms) => askAll('SET', seed.name, 'down-after-milliseconds', ms),
      }),
    },
  };
}

/** A deposed master then takes writes for about 2 seconds, not 8 to 18, and a stall does not stop failovers for 30. */
function speedUp({ admin }: Server): Promise<unknown> {
  const periods = { 'info-period': 500, 'publish-period': 500, 'ask-period': 200, 'tilt-period': 1000 };
  return admin.call('SENTINEL', 'DEBUG', ...Object.entries(periods).flat());
}
