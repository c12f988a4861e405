// What a probe is, and how it is judged. Load can hide a fault from a probe, but it cannot fail one.
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

export { sleep };

/** All probes share one event loop. Those that are left have hung once none has made an update for this many seconds. */
const HANG_SECONDS = 12;
/** Counted in ticks, so that a blocked event loop is not taken for silence. */
let silentSeconds = 0;
let hung;
/** For a library's timeout that must not fire. */
export const NEVER_MS = 600_000;

/** A balance under a lock of its own. Probes get it as `a`. */
class Account {
  /** The outer hold, for `hold.run`. */
  hold;
  #redis;
  #fail;
  #inside = 0;
  #asked = 0;
  #open = 0;

  constructor(name, { locks, redis }, fail) {
    this.lock = () => locks.getLock(name);
    this.detach = (fn) => locks.detach(fn);
    this.#redis = redis;
    this.#fail = fail;
  }

  /** An update that reads before `wait` and writes after it. */
  async during(wait) {
    silentSeconds = 0;
    if (++this.#inside > 1) this.#fail('lost update');
    await wait();
    this.#inside--;
  }

  /** With round trips, so that a wrong re-entry has time to get in however slow the machine is. */
  #update(turns) {
    return this.during(async () => {
      for (let turn = 0; turn < turns; turn++) {
        await sleep(10);
        await this.#redis.ping();
      }
    });
  }

  /** A slow update by code that believes it has the lock. */
  work = () => this.#update(5);

  /** An update that takes the lock itself. */
  nested = async () => {
    this.#asked++;
    this.#open++;
    try {
      await this.lock().lock();
      try {
        await this.#update(1);
      } finally {
        await this.lock().unlock();
      }
    } catch (error) {
      // A library may swallow it, or retry.
      this.#fail(describe(error));
      throw error;
    } finally {
      this.#open--;
    }
  };

  /** The same, after other work. */
  later = async () => {
    await sleep(1);
    await this.nested();
  };

  /** The same, with the remedy for a timer or a callback. */
  lent = () => this.hold.run(this.nested);

  /** Starts an unrelated request, and resolves once that has had a turn to join a queue. */
  rival = async (body) => {
    this.#open++;
    void this.detach(() => request(body))
      .catch((error) => this.#fail(describe(error)))
      .finally(() => this.#open--);
    await nextTurn();
    await nextTurn();
  };

  get isDone() {
    return this.#asked > 0 && this.#open === 0;
  }
}

const describe = (error) => `error: ${error?.code ?? error}`;

/** Runs `body` as a new task. */
const request = (body) => new Promise((resolve) => setImmediate(() => resolve(body())));

/** Where a probe's body runs. */
const STYLES = {
  withLock: (a, body) => a.lock().withLock((hold) => ((a.hold = hold), body())),
  async lock(a, body) {
    const lock = a.lock();
    a.hold = await lock.lock();
    try {
      await body();
    } finally {
      await lock.unlock();
    }
  },
  requests: (_, body) => Promise.all([1, 2, 3].map(() => request(body))),
};

/**
 * Makes probes from a table. An entry is `body(a)`, or `[create, body(a, thing)]` for something that exists before
 * the hold, such as a pool.
 */
function probes(group, table, styles) {
  return Object.entries(table).map(([title, entry]) => {
    const [create, body] = Array.isArray(entry) ? entry : [() => {}, entry];
    return { name: `${group}: ${title}`, create, body, styles };
  });
}

/** Each body runs inside a hold. */
export const inHold = (group, table) => probes(group, table, ['withLock', 'lock']);

/** Each body takes the lock itself. It runs in overlapping requests, and as a re-entry. */
export const takingLock = (group, table) => probes(group, table, ['requests', 'withLock', 'lock']);

/** Each body runs only in overlapping requests. */
export const asRequests = (group, table) => probes(group, table, ['requests']);

/** Resolves with the first thing that went wrong, if any. */
function attempt({ name, create, body }, style, world) {
  return new Promise((finish) => {
    const key = `${name} (${style})`;
    const a = new Account(key, world, finish);
    const run = async () => {
      const thing = await request(async () => create(a));
      await request(async () => STYLES[style](a, () => body(a, thing)));
      while (!a.isDone) await sleep(20);
      if (await world.redis.exists(key)) return 'still locked';
    };
    void hung.then(finish);
    run().then(finish, (error) => finish(describe(error)));
  });
}

export async function judge(probe, world) {
  hung ??= new Promise((resolve) => setInterval(() => ++silentSeconds > HANG_SECONDS && resolve('hang'), 1000));
  const faults = await Promise.all(probe.styles.map((style) => attempt(probe, style, world)));
  const failures = faults.flatMap((fault, index) => (fault ? [`${fault} (${probe.styles[index]})`] : []));
  return { name: probe.name, failures };
}
