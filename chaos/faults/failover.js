// What failovers under Sentinel and in a cluster have in common.
const { roleOf, untilReplicated } = require('../../test/support/deployments');
const { eventually, sleep } = require('../../test/support/scope');
const { LEASE_MS, PATIENCE_MS } = require('../settings');

/** Long enough for several grants to be made that the replica does not have. */
const LAG_MS = 300;

/**
 * The three ways to replace a master. `choosePair` gives a master and its replica, `untilNamed` resolves when
 * clients would be sent to a given server, and `failOver` asks for a replica's promotion.
 */
function failovers({ choosePair, untilNamed, failOver }) {
  const replaceMaster = (depose) => async (context) => {
    const { master, replica } = await choosePair(context);
    await depose({ ...context, master, replica });
    await eventually(async () => (await roleOf(master)) === 'slave', PATIENCE_MS);
    // A master that is alone grants without confirmation, so the next failover has to wait for this.
    await untilReplicated(replica);
  };

  return {
    /** The replica falls behind first. On loopback it would otherwise have every write, confirmed or not. */
    'master crashed': replaceMaster(async ({ master, replica, lingerAll }) => {
      await replica.admin.client('PAUSE', 2 * LAG_MS, 'WRITE');
      await sleep(LAG_MS);
      lingerAll(2 * LEASE_MS);
      await master.stop();
      await replica.admin.client('KILL', 'TYPE', 'master');
      await untilNamed(replica);
      await master.start();
    }),

    /** It comes back believing that it is the master, with its clients' requests waiting. */
    'master paused and replaced': replaceMaster(async ({ master, replica }) => {
      master.pause();
      await untilNamed(replica);
      master.resume();
    }),

    'manual failover': replaceMaster(async ({ replica, lingerAll }) => {
      lingerAll(LEASE_MS);
      await failOver(replica);
      await untilNamed(replica);
    }),
  };
}

const flushScripts = (nodes) => Promise.all(nodes.map(({ admin }) => admin.script('FLUSH')));

module.exports = { failovers, flushScripts };
