// What failovers under Sentinel and in a cluster have in common.
import { roleOf, untilReplicated } from '../../test/support/deployments';
import type { BlockMode } from '../../test/support/endpoint';
import { sleep } from '../../test/support/scope';
import type { Server } from '../../test/support/server';
import type { Faults, ServerFaultContext } from '../deployment';
import { DETECTION_MS, LAG_MS, LEASE_MS } from '../settings';
import { now, until } from '../support';

/** Longer than it usually takes to find the new master once the old one's failure has been noticed. */
const ELECTION_MS = 5000;
/** So long that a client cannot get by with a pause of a few seconds, as it could not at the servers' defaults. */
const SLOW_DETECTION_MS = 4000;

interface Pair {
  master: Server;
  replica: Server;
}

interface FailoverControls {
  /** How many each master has. */
  replicas: number;
  /** Gives a master, and the replica that will take over from it. */
  choosePair(context: ServerFaultContext): Promise<Pair>;
  /** Resolves when clients would be sent to this server. */
  untilNamed(node: Server): Promise<unknown>;
  failOver(replica: Server): Promise<unknown>;
  /** Cuts a master off from the other servers, but not from clients. Returns a function that heals that. */
  isolate(master: Server, mode: BlockMode): () => void;
  /** Sets how long the other servers wait before they give a master up. */
  setDetectionTime(ms: number): Promise<unknown>;
}

/**
 * The ways to replace a master. Ordinary leases end before the replica takes over, so where it may lack a grant,
 * one worker asks for a longer lease, and a rival follows on the new master.
 */
export function failovers(controls: FailoverControls): Faults<ServerFaultContext> {
  const replaceMaster =
    (depose: (context: ServerFaultContext & Pair) => Promise<void>) => async (context: ServerFaultContext) => {
      const { master, replica } = await controls.choosePair(context);
      const from = now();
      await depose({ ...context, master, replica });
      await until(async () => (await roleOf(master)) === 'slave');
      // A master that is alone grants without confirmation, so the next failover has to wait for this.
      await untilReplicated(replica, controls.replicas);
      context.limitApplied('read from a replaced master', from);
    };

  return {
    /** The replica falls behind first: on loopback it would otherwise have every write, confirmed or not. */
    'master crashed': replaceMaster(async ({ master, replica, random, key, name, group }) => {
      const rival = await group.whileInformed(key, async () => {
        const [early, late] = group.pickPair(random);
        // The pause ends by itself before clients would drop the replica, however late the next steps are.
        await replica.admin.client('PAUSE', 2 * LAG_MS, 'WRITE');
        void early.call('holdFor', name, { holdMs: DETECTION_MS + ELECTION_MS });
        await sleep(LAG_MS);
        await master.stop();
        await replica.admin.client('KILL', 'TYPE', 'master');
        return late;
      });
      await controls.untilNamed(replica);
      void rival.call('holdFor', name, { holdMs: 0, waitMs: LEASE_MS });
      await master.start();
    }),

    /** It comes back believing that it is the master, with its clients' requests waiting. */
    'master paused and replaced': replaceMaster(async ({ master, replica }) => {
      master.pause();
      await controls.untilNamed(replica);
      master.resume();
    }),

    'manual failover': replaceMaster(async ({ replica, key, group }) => {
      await group.whileInformed(key, async () => {
        for (const worker of group.workers) void worker.call('keepHolding', LEASE_MS);
        await controls.failOver(replica);
        await controls.untilNamed(replica);
      });
    }),

    /**
     * A reset shows the master that its replicas have gone. After a silence it believes that it still has them.
     * The first is the harder case, so it is the more common one.
     */
    'master partitioned': replaceMaster(async ({ master, replica, random, key, name, group }) => {
      const [mode, detectionMs] = random.chance(0.75)
        ? (['reset', SLOW_DETECTION_MS] as const)
        : (['silence', DETECTION_MS] as const);
      await controls.setDetectionTime(detectionMs);
      await group.whileInformed(key, async () => {
        const [early, rival] = group.pickPair(random);
        const heal = controls.isolate(master, mode);
        void early.call('holdFor', name, { holdMs: detectionMs + ELECTION_MS, waitMs: detectionMs });
        await controls.untilNamed(replica);
        group.reconnect(rival);
        void rival.call('holdFor', name, { holdMs: 0, waitMs: LEASE_MS });
        await sleep(LEASE_MS);
        heal();
        await until(async () => (await roleOf(master)) === 'slave');
      });
      await controls.setDetectionTime(DETECTION_MS);
    }),
  };
}

export const flushScripts = (nodes: Server[]) => Promise.all(nodes.map(({ admin }) => admin.script('FLUSH')));
