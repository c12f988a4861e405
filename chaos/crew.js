const { EventEmitter, once } = require('node:events');
const { startProcess } = require('../test/support/server');
const { History } = require('./history');
const { Peer } = require('./peer');
const { Store } = require('./store');

/** The worker processes of one trial, with the store that they write to and the history that they report to. */
class Crew {
  history = new History();
  store = new Store();
  #scope;
  #hired = 0;

  constructor(scope) {
    this.#scope = scope;
  }

  /** Resolves with a worker that is connected and idle. See `join` in worker/main.js for the terms. */
  async hire(terms) {
    const worker = new Worker(this.#scope, this, `${terms.client}#${++this.#hired}`);
    if (await worker.call('join', { ...terms, name: worker.name })) return worker;
    await worker.ended;
    throw new Error(`A worker could not start: ${this.history.crashes.at(-1)}`);
  }
}

/** The runner's handle on a worker process. */
class Worker {
  #process;
  #peer;
  #events = new EventEmitter();
  #stderr = '';
  #isKilled = false;
  #isDismissed = false;
  #readGate;

  constructor(scope, { history, store }, name) {
    this.name = name;
    this.#process = startProcess(scope, process.execPath, [require.resolve('./worker/main')], {
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    scope.onClose(() => this.kill());
    this.#process.stderr.on('data', (text) => (this.#stderr = (this.#stderr + text).slice(-2000)));
    this.#peer = new Peer(this.#process, {
      read: async (...args) => {
        const version = store.read(...args);
        this.#events.emit('read');
        await this.#readGate;
        return version;
      },
      write: (...args) => store.write(...args),
      hold: (hold) => history.recordHold({ ...hold, worker: name }),
      reentry: (reentry) => history.reentries.push({ ...reentry, worker: name }),
      error: (error) => history.errors.push({ ...error, worker: name }),
    });
    this.ended = this.#process.ended.then((code) => {
      const isExpected = this.#isKilled || (this.#isDismissed && code === 0);
      if (!isExpected) history.crashes.push(`${name} ended with code ${code}\n${this.#stderr}`);
    });
  }

  call(method, ...args) {
    return this.#peer.call(method, ...args);
  }

  /** Resolves when the worker is next in the middle of an update: it has read, and cannot have written yet. */
  untilMidUpdate() {
    return once(this.#events, 'read');
  }

  /** Keeps the worker in the middle of its updates until the returned function is called. */
  holdBackReads() {
    let open;
    this.#readGate = new Promise((resolve) => (open = resolve));
    return open;
  }

  pause() {
    this.#process.kill('SIGSTOP');
  }

  resume() {
    this.#process.kill('SIGCONT');
  }

  kill() {
    this.#isKilled = true;
    return this.#process.stop();
  }

  /** Resolves when the worker has shut down and exited by itself. */
  dismiss() {
    this.#isDismissed = true;
    this.#peer.tell('leave');
    return this.ended;
  }
}

module.exports = { Crew };
