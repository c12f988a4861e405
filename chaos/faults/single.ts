import { type Scope, sleep } from '../../test/support/scope';
import { startServer } from '../../test/support/server';
import { LEASE_MS } from '../settings';
import type { Deployment } from '../deployment';

/** One server. It is never restarted, because no lock survives the loss of every copy. */
export async function startSingle(scope: Scope): Promise<Deployment> {
  const server = await startServer(scope);
  return {
    target: { host: server.host, port: server.port },
    nodes: [server],
    ports: [server.port],
    faults: {
      'scripts flushed': () => server.admin.script('FLUSH'),

      async 'server paused'({ random }) {
        server.pause();
        await sleep(random.between(LEASE_MS / 3, LEASE_MS * 1.5));
        server.resume();
      },
    },
  };
}
