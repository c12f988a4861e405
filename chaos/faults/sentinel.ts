import { roleOf, startSentinels } from '../../test/support/deployments';
import type { Scope } from '../../test/support/scope';
import type { Deployment } from '../deployment';
import { until } from '../support';
import { failovers, flushScripts } from './failover';

/** A master, a replica and one Sentinel. More Sentinels would add split votes, and so time, but no new fault. */
export async function startSentinel(scope: Scope): Promise<Deployment> {
  const group = await startSentinels(scope, { downAfterMs: 1500 });
  const { nodes, sentinels, seed } = group;
  const { admin } = sentinels[0]!;
  // A deposed master then goes on taking writes for about 4 seconds, not 8 to 18.
  await admin.call('SENTINEL', 'DEBUG', 'info-period', 500, 'publish-period', 1000);

  async function hasUsableReplica() {
    const [fields] = (await admin.call('SENTINEL', 'REPLICAS', seed.name)) as [string[]];
    const field = (name: string) => fields[fields.indexOf(name) + 1];
    return field('flags') === 'slave' && field('master-link-status') === 'ok';
  }

  return {
    target: seed,
    nodes,
    ports: [...nodes, ...sentinels].map(({ port }) => port),
    faults: {
      'scripts flushed': () => flushScripts(nodes),
      ...failovers({
        async choosePair() {
          await until(hasUsableReplica);
          const master = await group.master();
          return { master, replica: nodes.find((node) => node !== master)! };
        },
        untilNamed: (node) => until(async () => (await group.master()) === node && (await roleOf(node)) === 'master'),
        failOver: () => group.failOver(),
      }),
    },
  };
}
