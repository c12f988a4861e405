// The Node side of Puppet.java.
const { join } = require('node:path');
const { createInterface } = require('node:readline');
const { eventually } = require('../../test/support/scope');
const { startProcess } = require('../../test/support/server');
const { compile, QUICK_START } = require('../java/toolchain');

const LOCK_METHODS = ['lock', 'tryLock', 'unlock', 'forceUnlock', 'isLocked', 'getHoldCount', 'increment'];

const compilePuppet = () => compile(join(__dirname, '../java/Puppet.java'));

/** A running Puppet. */
class Jvm {
  #child;
  #pending = new Map();
  #lastId = 0;

  constructor(scope) {
    this.#child = startProcess(scope, 'java', [...QUICK_START, ...compilePuppet()], {
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    createInterface(this.#child.stdout).on('line', (line) => this.#onAnswer(...line.split('\t')));
    this.#child.on('exit', (code) => {
      // Without a code, its scope has closed, and nobody is listening.
      if (code !== null) for (const id of this.#pending.keys()) this.#onAnswer(id, 'failed', `Java ended (${code})`);
    });
  }

  newId() {
    return String(++this.#lastId);
  }

  call(...words) {
    const id = this.newId();
    this.#child.stdin.write(`${[id, ...words].join('\t')}\n`);
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }

  /** A Redisson client of a server or a cluster. It ends with the scope. */
  async connect(scope, { url, nodes }, { watchdogTimeoutMs = 30_000 } = {}) {
    const client = this.newId();
    const call = (...words) => this.call('main', client, 'client', client, ...words);
    await call('connect', watchdogTimeoutMs, nodes !== undefined, url ?? nodes[0].url);
    const shutdown = () => call('shutdown');
    scope.onClose(shutdown);
    return { newThread: () => new JavaThread(this, client), shutdown };
  }

  #onAnswer(id, outcome, text) {
    const { resolve, reject } = this.#pending.get(id);
    this.#pending.delete(id);
    if (outcome === 'ok') resolve(JSON.parse(text));
    else reject(new Error(text));
  }
}

/** Redisson's objects as one Java thread uses them. Each method returns a promise, and runs after those before it. */
class JavaThread {
  #jvm;
  #client;
  #id;

  constructor(jvm, client) {
    this.#jvm = jvm;
    this.#client = client;
    this.#id = jvm.newId();
  }

  getLock = (name) => this.#remote('lock', name, LOCK_METHODS);
  getFairLock = (name) => this.#remote('fair', name, LOCK_METHODS);
  getSpinLock = (name) => this.#remote('spin', name, LOCK_METHODS);
  getFencedLock = (name) => this.#remote('fenced', name, [...LOCK_METHODS, 'lockAndGetToken', 'getToken']);
  getSemaphore = (name) => this.#remote('semaphore', name, ['trySetPermits']);
  getCountDownLatch = (name) =>
    this.#remote('latch', name, ['trySetCount', 'countDown', 'getCount', 'delete', 'await']);
  getReadWriteLock = (name) => ({
    readLock: () => this.#remote('read', name, LOCK_METHODS),
    writeLock: () => this.#remote('write', name, LOCK_METHODS),
  });

  /** Resolves when the thread has subscribed, has tried again, and is parked. */
  untilAsleep() {
    return eventually(() => this.#jvm.call('main', this.#client, 'thread', this.#id, 'isAsleep'));
  }

  #remote(kind, name, methods) {
    const call = (...words) => this.#jvm.call(this.#id, this.#client, kind, name, ...words);
    return Object.fromEntries(methods.map((method) => [method, (...args) => call(method, ...args)]));
  }
}

module.exports = { compilePuppet, Jvm };
