// Builds the last release of format 1 from this repository's history.
const { execFileSync, spawnSync } = require('node:child_process');
const { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } = require('node:fs');
const { join } = require('node:path');

const COMMIT = 'c289f42318ee0b3c6abda3275e27203b6ecb628f';
const ROOT = join(__dirname, '../..');
/** Inside the project, so that it finds its dependencies in our node_modules. */
const DIRECTORY = join(ROOT, '.cache', `release-${COMMIT.slice(0, 7)}`);

function buildOldRelease() {
  if (existsSync(DIRECTORY)) return;
  if (spawnSync('git', ['cat-file', '-e', `${COMMIT}^{commit}`], { cwd: ROOT }).status !== 0) {
    throw new Error(
      `The interop tests build commit ${COMMIT.slice(0, 7)}, which git cannot find here. ` +
        'They need a full clone: if this one is shallow, run `git fetch --unshallow`.',
    );
  }
  mkdirSync(join(ROOT, '.cache'), { recursive: true });
  const cwd = mkdtempSync(`${DIRECTORY}-draft-`);
  try {
    const archive = ['archive', '-o', join(cwd, 'sources.tar'), COMMIT, 'packages', 'package.json', 'tsconfig.json'];
    execFileSync('git', archive, { cwd: ROOT });
    execFileSync('tar', ['-xf', 'sources.tar'], { cwd });
    const options = ['--no-config', '--no-dts', '--format', 'cjs', '--log-level', 'error'];
    execFileSync(join(ROOT, 'node_modules/.bin/tsdown'), ['packages/index.ts', ...options], { cwd, stdio: 'pipe' });
    renameSync(join(cwd, 'dist'), DIRECTORY);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

const loadOldRelease = () => require(join(DIRECTORY, 'index.cjs'));

module.exports = { buildOldRelease, loadOldRelease };
