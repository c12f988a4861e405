// Waking a process on another core can take longer than the work, so an unpinned serial rate swings widely.
const { execFileSync, spawnSync } = require('node:child_process');

const affinity = spawnSync('taskset', ['-cp', String(process.pid)], { encoding: 'utf8' });
const lastAllowedCore = affinity.status === 0 ? /(\d+)\s*$/.exec(affinity.stdout)[1] : undefined;

const canPin = lastAllowedCore !== undefined;

/** Moves every thread of these processes to one core. It does nothing where there is no `taskset`. */
function pinToOneCore(pids) {
  if (!canPin) return;
  for (const pid of pids) execFileSync('taskset', ['-acp', lastAllowedCore, String(pid)]);
}

module.exports = { canPin, pinToOneCore };
