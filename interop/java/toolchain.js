// Compiles a Java program against the Redisson of pom.xml. The interop tests and the benchmark both use it.
const { spawnSync } = require('node:child_process');
const { createHash } = require('node:crypto');
const { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync } = require('node:fs');
const { basename, delimiter, join } = require('node:path');

const POM = join(__dirname, 'pom.xml');
const CACHE = join(__dirname, '../../.cache/java');

/** Options of `java` that give up peak speed for a sooner start. */
const QUICK_START = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];

const REDISSON_VERSION = /redisson<\/artifactId>\s*<version>(.+?)</.exec(readFileSync(POM, 'utf8'))[1];

/** Those of the programs needed here that are not on the PATH. */
function missingTools() {
  return ['java', 'javac', 'mvn'].filter((tool) => spawnSync(tool, ['--version']).status !== 0);
}

function run(tool, args) {
  const { error, status, stdout, stderr } = spawnSync(tool, args, { encoding: 'utf8' });
  if (error) throw new Error(`Could not run ${tool}. Install a JDK (17 or later) and Maven.`, { cause: error });
  if (status !== 0) throw new Error(`${tool} failed:\n${stdout}${stderr}`);
}

/** A directory that `fill` makes once for each version of `files`, and that is never seen half filled. */
function cached(label, files, fill) {
  const digest = files.reduce((hash, file) => hash.update(readFileSync(file)), createHash('sha1')).digest('hex');
  const directory = join(CACHE, `${label}-${digest.slice(0, 12)}`);
  if (!existsSync(directory)) {
    mkdirSync(CACHE, { recursive: true });
    const draft = mkdtempSync(`${directory}-draft-`);
    fill(draft);
    renameSync(draft, directory);
  }
  return directory;
}

function redissonClassPath() {
  const directory = cached('jars', [POM], (draft) =>
    run('mvn', ['-B', '-q', '-f', POM, 'dependency:copy-dependencies', `-DoutputDirectory=${draft}`]),
  );
  return join(directory, '*');
}

/** Compiles a one-file program unless that has been done, and returns the arguments with which `java` runs it. */
function compile(source) {
  const [mainClass, jars] = [basename(source, '.java'), redissonClassPath()];
  const classes = cached(mainClass, [POM, source], (draft) => run('javac', ['-cp', jars, '-d', draft, source]));
  return ['-Dslf4j.internal.verbosity=ERROR', '-cp', `${classes}${delimiter}${jars}`, mainClass];
}

module.exports = { compile, missingTools, QUICK_START, REDISSON_VERSION };
