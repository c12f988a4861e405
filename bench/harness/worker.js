const { join } = require('node:path');
const { createInterface } = require('node:readline');
const { compile, QUICK_START } = require('../../interop/java/toolchain');
const { startProcess } = require('../../test/support/server');
const { isOurs } = require('../libraries');

const WORKERS = join(__dirname, '../worker');

const compileJavaWorker = () => compile(join(WORKERS, 'Worker.java'));

const profilingOptions = (directory, name) => [
  '--cpu-prof',
  `--cpu-prof-dir=${directory}`,
  `--cpu-prof-name=${name}.cpuprofile`,
];

/** A process that runs one library's jobs, one at a time. */
class Worker {
  #child;
  #answers;
  #isProfiled;

  constructor(scope, library, name, { quick, profile }) {
    this.name = name;
    this.#isProfiled = profile !== undefined && isOurs(library);
    const profiling = this.#isProfiled ? profilingOptions(profile, name) : [];
    const [command, args] = library.isJava
      ? ['java', [...(quick ? QUICK_START : []), ...compileJavaWorker()]]
      : [library.runtime ?? process.execPath, ['--expose-gc', ...profiling, join(WORKERS, 'main.js'), library.id]];
    this.#child = startProcess(scope, command, args, { stdio: ['pipe', 'pipe', 'inherit'] });
    // A process that has ended is reported by `ask`.
    this.#child.stdin.on('error', () => {});
    this.#answers = createInterface(this.#child.stdout)[Symbol.asyncIterator]();
    scope.onClose(() => this.stop());
  }

  get pid() {
    return this.#child.pid;
  }

  async ask({ target, options, kind = 'lock', size }, job, parameters) {
    this.#child.stdin.write(`${JSON.stringify({ job, site: { target, options }, kind, size, ...parameters })}\n`);
    const { value, done } = await this.#answers.next();
    if (done) throw new Error(`The process ${this.name} ended during ${job}`);
    return JSON.parse(value);
  }

  /** A profile is written only at a normal exit. */
  stop() {
    if (!this.#isProfiled) return this.kill();
    this.#child.stdin.end();
    return this.#child.ended;
  }

  kill() {
    return this.#child.stop();
  }
}

module.exports = { compileJavaWorker, Worker };
