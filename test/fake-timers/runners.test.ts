import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { defineScenes } from './scenes';

const VITEST = join(dirname(require.resolve('vitest/package.json')), 'vitest.mjs');

describe('jest', () => {
  defineScenes(test, {
    install: () => jest.useFakeTimers(),
    advance: (ms) => jest.advanceTimersByTimeAsync(ms),
    uninstall: () => jest.useRealTimers(),
  });
});

test.each([
  ['node:test', 7, ['--test', '--test-reporter=tap', 'on-node.mjs']],
  ['node:test, on before the import', 1, ['--test', '--test-reporter=tap', 'before-load.mjs']],
  ['vitest', 7, [VITEST, 'run', '--reporter=tap-flat', '--no-cache', '--testTimeout=50000', 'on-vitest']],
])('%s', async (_runner, count, args) => {
  const report = await new Promise((resolve) => {
    execFile(process.execPath, args, { cwd: __dirname, timeout: 55_000 }, (error, stdout, stderr) =>
      resolve(error ? `failed: ${stdout}${stderr}` : stdout),
    );
  });
  expect(report).toMatch(new RegExp(`^TAP.*^ok ${count} `, 'ms'));
});
