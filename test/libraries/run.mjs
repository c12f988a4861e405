// Nested locking through real libraries, on the built package: node test/libraries/run.mjs [--json] [name-filter]
// The probes run outside jest, because its VM has promises of its own and many of the libraries are ESM only.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { Scope } from '../support/scope.js';
import { startServer } from '../support/server.js';

/** One process for each row, since all but the first patch globals or modules. */
const PROCESSES = [['awaited', 'beside', 'helpers', 'streams'], ['instrumented'], ['zone'], ['bluebird']];

const { values, positionals } = parseArgs({ options: { json: { type: 'boolean' } }, allowPositionals: true });
const [filter = ''] = positionals;
const scope = new Scope();

async function runProcess(files, { host, port }) {
  const settings = JSON.stringify({ files, filter, host, port });
  const child = fork(new URL('support/worker.mjs', import.meta.url), [settings], { stdio: ['ignore', 2, 2, 'ipc'] });
  scope.onClose(() => child.kill('SIGKILL'));
  let results;
  child.once('message', (message) => (results = message));
  const [code, signal] = await once(child, 'close');
  return results ?? [{ name: files.join(', '), failures: [`error: the process ended (${signal ?? code})`] }];
}

try {
  const server = await startServer(scope);
  const results = (await Promise.all(PROCESSES.map((files) => runProcess(files, server)))).flat();
  const failed = results.filter(({ failures }) => failures.length > 0);
  if (values.json) {
    console.log(JSON.stringify(results));
  } else {
    for (const { name, failures } of failed) console.log(`${name} -> ${failures.join('; ')}`);
    console.log(`${results.length - failed.length} of ${results.length} probes pass`);
    if (failed.length > 0 || results.length === 0) process.exitCode = 1;
  }
} finally {
  await scope.close();
}
