// Makes sure that the tests can start redis-server.
import { spawnSync } from 'node:child_process';

const works = (command) => !spawnSync(command, ['--version'], { stdio: 'ignore' }).error;
const run = ([command, ...args]) => spawnSync(command, args, { stdio: 'inherit' }).status === 0;

function fail(message) {
  console.error(message);
  process.exit(1);
}

function install(steps, byHand) {
  console.error(`The tests need redis-server, which is not on the PATH. Installing it: ${byHand}`);
  if (!steps.every(run) || !works('redis-server'))
    fail(`That did not work. Run this, then try again:\n\n  ${byHand}\n`);
}

const chosen = process.env.REDIS_SERVER;
if (chosen) {
  if (!works(chosen)) fail(`REDIS_SERVER is ${chosen}, which cannot be run. Correct it or unset it.`);
} else if (!works('redis-server')) {
  if (works('apt-get')) {
    // Never stops to ask for a password.
    const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '-n'];
    const apt = (...args) => [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', '-y', ...args];
    install([apt('update'), apt('install', 'redis-server')], 'sudo apt-get install redis-server');
  } else if (works('brew')) {
    install([['brew', 'install', 'redis']], 'brew install redis');
  } else {
    const byHand = process.platform === 'darwin' ? 'brew install redis' : 'sudo dnf install redis';
    fail(`The tests need redis-server on the PATH. Install it with your package manager, such as:\n\n  ${byHand}\n`);
  }
}
