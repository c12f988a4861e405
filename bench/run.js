// The benchmark: Relatch beside other lock libraries, on real Redis servers. `--help` lists its options.
const { existsSync } = require('node:fs');
const { join } = require('node:path');
const { missingTools } = require('../interop/java/toolchain');
const { Scope } = require('../test/support/scope');
const { parseFlags, USAGE } = require('./flags');
const { installPeers, installRelatch } = require('./harness/install');
const { clearProgress, showProgress } = require('./harness/progress');
const { compileJavaWorker } = require('./harness/worker');
const { isNodePeer, isOurs } = require('./libraries');
const { writeDocs } = require('./report/docs');
const { headlineTable } = require('./report/headlines');
const { describeRun } = require('./report/machine');

function fail(message, status = 1) {
  console.error(message);
  process.exit(status);
}

/** Installs what the libraries need, and returns those that can run here. */
function prepare(libraries) {
  if (!existsSync(join(__dirname, '../dist/index.js'))) fail('Relatch is not built. Run `npm run build` first.');
  if (libraries.some(isNodePeer)) installPeers();
  installRelatch();
  if (!libraries.some(({ isJava }) => isJava)) return libraries;
  const missing = missingTools();
  if (missing.length > 0) {
    clearProgress();
    console.error(`Skipping Redisson, because these are not installed: ${missing.join(', ')}.`);
    return libraries.filter(({ isJava }) => !isJava);
  }
  showProgress('preparing Redisson');
  compileJavaWorker();
  return libraries;
}

async function runCase({ id, title, run }, flags, libraries) {
  const scope = new Scope();
  try {
    const { blocks, ...rest } = await run({ scope, flags, libraries });
    return { id, title, body: blocks.join('\n\n'), headlines: [], panels: [], violations: 0, ...rest };
  } finally {
    await scope.close();
  }
}

function print(section) {
  clearProgress();
  console.log(`\n## ${section.title}\n\n${section.body}\n`);
  return section;
}

async function main(args) {
  let flags;
  try {
    flags = parseFlags(args);
  } catch (error) {
    fail(`${error.message}\n\n${USAGE}`, 2);
  }
  if (flags.help) return console.log(USAGE);

  const libraries = prepare(flags.libraries);
  const entrantsOf = ({ id, admits }) => libraries.filter((each) => admits(each) && (each.cases?.includes(id) ?? true));
  const cases = flags.cases.filter((each) => entrantsOf(each).length > 0);
  if (cases.length === 0) fail('None of these libraries takes part in these cases.', 2);

  const machine = print({ id: 'machine', title: 'This run', body: describeRun(libraries) });
  const results = [];
  for (const each of cases) results.push(print(await runCase(each, flags, entrantsOf(each))));

  const headlines = results.flatMap((result) => result.headlines);
  const summary = { id: 'summary', title: 'Summary', body: headlineTable(headlines, libraries.filter(isOurs)) };
  if (headlines.length > 0) print(summary);

  if (flags.write)
    writeDocs(
      [machine, summary],
      results.flatMap((result) => result.panels),
    );
  if (results.some((result) => result.violations > 0)) fail('Relatch let in more tasks than a lock allows.');
}

// Exiting is what ends the servers and workers.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));
void main(process.argv.slice(2));
