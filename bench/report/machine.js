const { execFileSync, spawnSync } = require('node:child_process');
const os = require('node:os');
const { REDISSON_VERSION } = require('../../interop/java/toolchain');
const { PEERS } = require('../harness/install');

/** The hardware and the versions of a run, as a Markdown list. */
function describeRun(libraries) {
  const server = execFileSync(process.env.REDIS_SERVER ?? 'redis-server', ['--version'], { encoding: 'utf8' });
  const [, product, version] = /^(\w+).* v=(\S+)/.exec(server);
  const software = [
    `Node.js ${process.versions.node}`,
    `${product} ${version}`,
    `ioredis ${require('ioredis/package.json').version}`,
    `node-redis ${require('redis/package.json').version}`,
  ];
  const peers = Object.entries(PEERS).map((peer) => peer.join(' '));
  if (libraries.some(({ isJava }) => isJava)) {
    const [java] = /^\S+ \S+/.exec(spawnSync('java', ['--version'], { encoding: 'utf8' }).stdout);
    peers.push(`Redisson ${REDISSON_VERSION} on ${java}`);
  }
  const memory = `${Math.round(os.totalmem() / 2 ** 30)} GiB`;
  return [
    `- Machine: ${os.availableParallelism()} cores of ${os.cpus()[0].model}, ${memory}, ${os.type()} ${os.arch()}`,
    `- Software: ${software.join(', ')}`,
    `- Peers: ${peers.join(', ')}`,
  ].join('\n');
}

module.exports = { describeRun };
