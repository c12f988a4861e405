import { type Scope, sleep } from '../../test/support/scope';
import { startServer } from '../../test/support/server';
import type { Deployment } from '../deployment';
import { LEASE_MS } from '../settings';
import { now } from '../support';

/** Well past the 3 seconds for which a client that has seen data loss grants nothing. */
const LONG_HOLD_MS = 6000;

/** One server with no replica, which keeps nothing on disk. */
export async function startSingle(scope: Scope): Promise<Deployment> {
  const server = await startServer(scope);
  return {
    target: { host: server.host, port: server.port },
    nodes: [server],
    entrances: [server],
    faults: {
      'scripts flushed': () => server.admin.script('FLUSH'),

      async 'server paused'({ random }) {
        server.pause();
        await sleep(random.between(LEASE_MS / 3, LEASE_MS * 1.5));
        server.resume();
      },

      /**
       * Ordinary leases end while rivals stand back. A longer one does not, so its holder has to hear of the loss.
       * One that is paused or cut off could not, which is why that holder is a bystander.
       */
      async 'restarted without data'({ random, key, name, group, limitApplied }) {
        const holder = await group.spawnBystander(random);
        const { holding, rivalry } = await group.whileInformed(key, async () => {
          const holding = holder.call('holdFor', name, { holdMs: LONG_HOLD_MS });
          for (const worker of group.workers) void worker.call('keepHolding', LEASE_MS);
          await sleep(200);
          const stoppedAt = now();
          await server.stop();
          await server.start();
          limitApplied('restart without data', stoppedAt);
          const rivalry = random.pick(group.workers).call('holdFor', name, { holdMs: 0, waitMs: LONG_HOLD_MS });
          // From here on a new worker can do no harm, since the ordinary leases have ended.
          await sleep(LEASE_MS);
          return { holding, rivalry };
        });
        await Promise.all([holding, rivalry]);
        await holder.shutdown();
      },
    },
  };
}
