// What failovers under Sentinel and in a cluster have in common.
const { roleOf, untilReplicated } = require('../../test/support/deployments');
const { eventually, sleep } = require('../../test/support/scope');
const { LEASE_MS, PATIENCE_MS } = require('../settings');

/** Long enough for several grants to be made that the replica does not have. */
const LAG_MS = 300;
/** Longer than it usually takes to notice a crash and to find the new master. */
const FAILOVER_MS = 7000;

/**
 * The three ways to replace a master. `choosePair` gives a master and its replica, `untilNamed` resolves when
 * clients would be sent to a given server, and `failOver` asks for a replica's promotion.
 */
function failovers({ choosePair, untilNamed, failOver }) {
  let crashes = 0;
  const replaceMaster = (depose) => async (context) => {
    const { master, replica } = await choosePair(context);
    await depose({ ...context, master, replica });
    await eventually(async () => (await roleOf(master)) === 'slave', PATIENCE_MS);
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
      void early.call('occupy', name, FAILOVER_MS);
      await sleep(LAG_MS);
      await master.stop();
      await replica.admin.client('KILL', 'TYPE', 'master');
      await untilNamed(replica);
      void rival.call('occupy', name, 0);
      await master.start();
    }),

    /** It comes back believing that it is the master, with its clients' requests waiting. */
    'master paused and replaced': replaceMaster(async ({ master, replica }) => {
      master.pause();
      await untilNamed(replica);
      master.resume();
    }),

    'manual failover': replaceMaster(async ({ replica, workers }) => {
      for (const worker of workers) void worker.call('linger', LEASE_MS);
      await failOver(replica);
      await untilNamed(replica);
    }),
  };
}

const flushScripts = (nodes) => Promise.all(nodes.map(({ admin }) => admin.script('FLUSH')));

module.exports = { failovers, flushScripts };
