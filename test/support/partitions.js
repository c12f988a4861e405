// Servers that can be cut off from the other servers, while applications still reach them.
const { Endpoint } = require('./endpoint');
const { startServer } = require('./server');

/** @typedef {import('./endpoint').BlockMode} BlockMode */
/** @typedef {import('./server').Server & { front: Endpoint }} PartitionableServer */

/** How a Sentinel and a replica introduce themselves. */
const SERVER_GREETING = /sentinel-\w{8}-(cmd|pubsub)|listening-port/;

/** Every message on a cluster's bus has the id of its sender here. */
const senderOf = (greeting) => greeting.slice(40, 80);

/**
 * A server that announces the port of the endpoint in `front` of it, so that others connect through that.
 * `config` is as for `startServer`.
 * @returns {Promise<PartitionableServer>}
 */
async function startPartitionable(scope, config = []) {
  const front = await Endpoint.start(scope);
  const server = await startServer(scope, async () => [
    `replica-announce-port ${front.port}`,
    `cluster-announce-port ${front.port}`,
    ...(typeof config === 'function' ? await config() : config),
  ]);
  front.switchTo(server);
  return Object.assign(server, { front, announcedPort: front.port });
}

/**
 * Cuts a master off from its replicas and Sentinels. Returns a function that heals the partition.
 * @type {(master: import('./server').Server, mode?: BlockMode) => () => void}
 */
function isolate({ front }, mode = 'reset') {
  if (!front) throw new TypeError('This server was not started as partitionable.');
  front.block(mode, (greeting) => SERVER_GREETING.test(greeting));
  return () => front.heal();
}

/**
 * The same for a master among a cluster's `nodes`, which also loses the bus in both directions.
 * @param {BlockMode} mode
 */
function isolateInCluster(master, nodes, mode = 'reset') {
  const healFront = isolate(master, mode);
  for (const node of nodes) node.bus.block(mode, (greeting) => node === master || senderOf(greeting) === master.id);
  return () => {
    healFront();
    for (const { bus } of nodes) bus.heal();
  };
}

module.exports = { isolate, isolateInCluster, startPartitionable };
