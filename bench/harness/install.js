const { execSync } = require('node:child_process');
const { cpSync, existsSync, readFileSync, rmSync } = require('node:fs');
const { join } = require('node:path');
const { dependencies: PEERS } = require('../package.json');
const { showProgress } = require('./progress');

const BENCH = join(__dirname, '..');

function isInstalled([name, version]) {
  const manifest = join(BENCH, 'node_modules', name, 'package.json');
  return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === version;
}

/** Their peer dependencies are left out, so that every library runs on the root package's ioredis. */
function installPeers() {
  if (Object.entries(PEERS).every(isInstalled)) return;
  showProgress('installing the other libraries');
  const command = 'npm install --prefix . --omit=peer --no-package-lock --ignore-scripts --no-audit --no-fund';
  execSync(command, { cwd: BENCH, stdio: ['ignore', 'ignore', 'inherit'] });
}

/** Ownership tells libraries from the application by their paths, so Relatch must run from where users have it. */
function installRelatch() {
  const target = join(BENCH, 'node_modules/relatch');
  rmSync(target, { recursive: true, force: true });
  cpSync(join(BENCH, '../dist'), target, { recursive: true });
}

module.exports = { installPeers, installRelatch, PEERS };
