import { inParallel, type Scope, sleep } from '../../test/support/scope';
import { startServer } from '../../test/support/server';
import type { Deployment } from '../deployment';
import { LEASE_MS } from '../settings';
import { now } from '../support';

const PAGE = Buffer.alloc(64 * 1024, 'x');
/** Redis ages keys by the second, so a lock in use is evicted only if the cache turns over faster than that. */
const PAGES_PER_BATCH = 16;
const BATCH_EVERY_MS = 40;

/** One server that is also a small cache, with the eviction policy that hosted services have by default. */
export async function startCache(scope: Scope): Promise<Deployment> {
  const server = await startServer(scope, ['maxmemory 6mb', 'maxmemory-policy volatile-lru']);
  const { admin } = server;
  let pages = 0;
  return {
    target: { host: server.host, port: server.port },
    nodes: [server],
    entrances: [server],
    faults: {
      'scripts flushed': () => admin.script('FLUSH'),

      /** The holders stay, so that their keys go while they rely on them. */
      async 'keys evicted'({ random, group, limitApplied }) {
        const [from, lastsMs] = [now(), random.between(LEASE_MS / 2, LEASE_MS)];
        for (const worker of group.workers) void worker.call('keepHolding', lastsMs);
        const written: string[] = [];
        while (now() < from + lastsMs) {
          await inParallel(PAGES_PER_BATCH, () => {
            written.push(`page:${++pages}`);
            return admin.set(`page:${pages}`, PAGE, 'EX', 3600);
          });
          await sleep(BATCH_EVERY_MS);
        }
        // With room again, nothing is evicted until the next such fault, and the checker can be strict meanwhile.
        await admin.del(written);
        limitApplied('key evicted', from);
      },
    },
  };
}
