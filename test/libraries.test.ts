// Reports the probes in libraries/, which run in plain Node processes.
import { execFileSync } from 'node:child_process';

// They run while the file loads, because jest needs their names before any test starts.
const output = execFileSync(process.execPath, [`${__dirname}/libraries/run.mjs`, '--json'], {
  encoding: 'utf8',
  timeout: 180_000,
});

for (const { name, failures } of JSON.parse(output)) test(name, () => expect(failures).toEqual([]));
