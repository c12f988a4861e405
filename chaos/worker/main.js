// A worker process: an application with one Redis client and one lock client, which does as the runner says.
const net = require('node:net');
const { createLockClient } = require('../../dist');
const { connect } = require('../../test/support/clients');
const { eventually, Scope } = require('../../test/support/scope');
const { Peer } = require('../peer');
const { CLIENT_OPTIONS, PATIENCE_MS } = require('../settings');
const { Dice, isDoneWithin } = require('../support');
const { Shift } = require('./shift');

const CONNECT_MS = 4000;

const scope = new Scope();
let shift;

const runner = new Peer(process, {
  /** `target` says where Redis is. `detours` maps a server's port to that of this worker's link to it. */
  async join({ name, client, target, seed, detours = {}, options }) {
    takeDetours(detours);
    const redis = await eventually(() => tryToConnect(client, target), PATIENCE_MS);
    const locks = createLockClient(redis, { ...CLIENT_OPTIONS, ...options });
    scope.onClose(() => locks.shutdown());
    shift = new Shift(name, locks, runner, new Dice(seed));
    return true;
  },
  start: () => shift.start(),
  stop: () => shift.stop(),
  linger: (ms) => shift.linger(ms),
  idleSince: (time) => shift.idleSince(time),
  runOnce: (workload, options) => shift.runOnce(workload, options),
  occupy: (name, ms) => shift.occupy(name, ms),
  callLatch: (name, method, ...args) => shift.callLatch(name, method, args),
  /** No `process.exit()`: a timer or a socket that is left must keep the process alive, and so be noticed. */
  async leave() {
    process.off('disconnect', abandon);
    await scope.close();
    process.disconnect();
  },
});

const abandon = () => process.exit(1);
process.on('disconnect', abandon);

/**
 * A replacement for a killed worker may start in the middle of a failover, and need several tries. Each has a limit,
 * because ioredis's `connect()` never settles if it finds the cluster down.
 */
async function tryToConnect(client, target) {
  const connecting = connect(scope, client, target);
  if (await isDoneWithin(CONNECT_MS, connecting).catch(() => false)) return connecting;
  return scope.close();
}

/**
 * Reroutes connections as a firewall's NAT rule would. Clients learn the addresses of Cluster and Sentinel nodes
 * from the servers, so they cannot simply be given those of the links.
 */
function takeDetours(detours) {
  const { createConnection } = net;
  net.createConnection = (options) => createConnection({ ...options, port: detours[options.port] ?? options.port });
}
