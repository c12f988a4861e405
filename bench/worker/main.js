// A process that runs one library. It answers each line of JSON on stdin with one on stdout, and ends with stdin.
const { createInterface } = require('node:readline');
const LOCKERS = require('./lockers');

const JOBS = { connect: () => ({}), ...require('./common-jobs'), ...require('./relatch-jobs') };

async function serve(createLocker) {
  const lockers = new Map();
  for await (const line of createInterface(process.stdin)) {
    const { job, setup, ...parameters } = JSON.parse(line);
    if (!lockers.has(setup.id)) lockers.set(setup.id, await createLocker(setup));
    console.log(JSON.stringify((await JOBS[job](lockers.get(setup.id), parameters)) ?? {}));
  }
}

void serve(LOCKERS[process.argv[2]]).then(() => process.exit());
