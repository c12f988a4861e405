// What failovers under Sentinel and in a cluster have in common.
import { roleOf, untilReplicated } from '../../test/support/deployments';
import { sleep } from '../../test/support/scope';
import { LEASE_MS } from '../settings';
import type { Server } from '../../test/support/server';
import type { Faults, ServerFaultContext } from '../deployment';
import { until } from '../support';

/** Long enough for several grants to be made that the replica does not have. */
const LAG_MS = 300;
/** Longer than it usually takes to notice a crash and to find the new master. */
const FAILOVER_MS = 7000;

interface Pair {
  master: Server;
  replica: Server;
}

interface FailoverControls {
  choosePair(context: ServerFaultContext): Promise<Pair>;
  /** Resolves when clients would be sent to this server. */
  untilNamed(node: Server): Promise<unknown>;
  failOver(replica: Server): Promise<unknown>;
}

/** The three ways to replace a master. */
export function failovers({ choosePair, untilNamed, failOver }: FailoverControls): Faults<ServerFaultContext> {
  let crashes = 0;
  const replaceMaster =
    (depose: (context: ServerFaultContext & Pair) => Promise<void>) => async (context: ServerFaultContext) => {
      const { master, replica } = await choosePair(context);
      await depose({ ...context, master, replica });
      await until(async () => (await roleOf(master)) === 'slave');
      // A master that is alone grants without confirmation, so the next failover has to wait for this.
      await untilReplicated(replica);
    };

  return {
    /**
     * The replica falls behind first: on loopback it would otherwise have every write, confirmed or not. Ordinary
     * leases end before it takes over, so one worker asks for a longer one, and a rival follows on the new master.
     */
    'master crashed': replaceMaster(async ({ master, replica, key, workers: [early, rival] }) => {
      const name = `{${key}} before crash ${++crashes}`;
      await replica.admin.client('PAUSE', 2 * LAG_MS, 'WRITE');
      void early!.call('holdFor', name, FAILOVER_MS);
      await sleep(LAG_MS);
      await master.stop();
      await replica.admin.client('KILL', 'TYPE', 'master');
      await untilNamed(replica);
      void rival!.call('holdFor', name, 0);
      await master.start();
    }),

    /** It comes back believing that it is the master, with its clients' requests waiting. */
    'master paused and replaced': replaceMaster(async ({ master, replica }) => {
      master.pause();
      await untilNamed(replica);
      master.resume();
    }),

    'manual failover': replaceMaster(async ({ replica, workers }) => {
      for (const worker of workers) void worker.call('keepHolding', LEASE_MS);
      await failOver(replica);
      await untilNamed(replica);
    }),
  };
}

export const flushScripts = (nodes: Server[]) => Promise.all(nodes.map(({ admin }) => admin.script('FLUSH')));
