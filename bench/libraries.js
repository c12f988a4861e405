// Who takes part. How each is called is in worker/lockers.js and worker/Worker.java.

/**
 * `retryMs` is the default delay between the attempts of a library that polls. `warmUpFactor` lengthens the warm-up
 * of one whose compiler needs longer. `processes` replaces a trial's own number.
 */
const LIBRARIES = [
  { id: 'relatch', title: 'Relatch, ioredis', role: 'ours' },
  { id: 'relatch-node-redis', title: 'Relatch, node-redis', role: 'ours' },
  { id: 'relatch-glide', title: 'Relatch, GLIDE', role: 'ours' },
  { id: 'redis-semaphore', title: 'redis-semaphore', role: 'peer', retryMs: 10 },
  { id: 'redis-semaphore-pipelined', title: 'redis-semaphore, pipelined', role: 'peer', retryMs: 10 },
  { id: 'redlock', title: 'redlock', role: 'peer', retryMs: 200 },
  { id: 'verrou', title: '@verrou/core', role: 'peer', retryMs: 250 },
  { id: 'node-redisson', title: 'node-redisson', role: 'peer' },
  { id: 'redisson', title: 'Redisson (Java)', role: 'peer', isJava: true, warmUpFactor: 12 },
  { id: 'pings', title: 'Two PINGs, no lock', role: 'floor' },
  { id: 'no-lock', title: 'One task, no lock', role: 'floor', processes: 1 },
];

const isOurs = ({ role }) => role === 'ours';
const isNodePeer = ({ role, isJava }) => role === 'peer' && !isJava;
const isLock = ({ role }) => role !== 'floor';

module.exports = { isLock, isNodePeer, isOurs, LIBRARIES };
