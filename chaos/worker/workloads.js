// One turn with each kind of lock. Latches are shared between processes, so the runner drives those.
const { subscribe } = require('node:diagnostics_channel');
const { SEMAPHORE_PERMITS } = require('../settings');
const { now } = require('../support');

/** A process has one fair turn at a time, so this is when that turn was given its place in Redis. */
let fairQueuedAt;
subscribe('relatch:waiting', ({ kind }) => {
  if (kind === 'fair') fairQueuedAt = now();
});

function updateUnder(turn, lock, name) {
  return lock.withLock((hold) => turn.update(turn.watch(hold, { names: [name] }), name), turn.options);
}

const WORKLOADS = {
  async plain(turn) {
    const lock = turn.locks.getLock('plain');
    const hold = await lock.lock(turn.options);
    try {
      await turn.update(turn.watch(hold, { names: ['plain'] }), 'plain');
    } finally {
      await lock.unlock();
    }
  },

  fenced: (turn) => updateUnder(turn, turn.locks.getFencedLock('fenced'), 'fenced'),

  simple: (turn) => updateUnder(turn, turn.locks.getSimpleLock('simple'), 'simple'),

  fair(turn) {
    const askedAt = now();
    fairQueuedAt = undefined;
    const work = (hold) => turn.update(turn.watch(hold, { names: ['fair'], askedAt, queuedAt: fairQueuedAt }), 'fair');
    return turn.locks.getFairLock('fair').withLock(work, turn.options);
  },

  'non-reentrant'(turn) {
    const lock = turn.locks.getNonReentrantLock('non-reentrant');
    return lock.withLock(async (hold) => {
      const watch = turn.watch(hold, { names: ['non-reentrant'] });
      const seen = await lock.withLock(() => 'a second hold', { waitMs: 0 }).catch(({ code }) => code);
      turn.reportReentry(watch, 'LOCK_REENTRY', seen);
      await turn.update(watch, 'non-reentrant');
    }, turn.options);
  },

  /** Two re-entries at once, which must take turns. They are recorded as holds on their parent. */
  nested(turn) {
    return turn.locks.getLock('plain').withLock(async (hold) => {
      const outer = turn.watch(hold, { names: ['plain'] });
      const lock = turn.locks.getLock('plain');
      const inside = async (inner) => {
        const watch = turn.watch(inner, { workload: 're-entry', names: [`inside ${outer.record.id}`] });
        turn.reportReentry(outer, 2, await lock.getHoldCount());
        await turn.update(watch, 'plain');
      };
      const outcomes = await Promise.allSettled([lock.withLock(inside), lock.withLock(inside)]);
      outer.report();
      for (const { status, reason } of outcomes) if (status === 'rejected') throw reason;
    }, turn.options);
  },

  /** Any two of three names, in any order. Other workloads take one of them alone. */
  multi(turn) {
    const names = turn.dice.shuffle(['plain', 'left', 'right']).slice(0, 2);
    const work = (hold) => turn.update(turn.watch(hold, { names }), names[0]);
    return turn.locks.getMultiLock(names).withLock(work, turn.options);
  },

  read(turn) {
    const work = (hold) => turn.stay(turn.watch(hold, { names: ['read-write'], isShared: true }));
    return turn.locks.getReadWriteLock('read-write').readLock().withLock(work, turn.options);
  },

  write: (turn) => updateUnder(turn, turn.locks.getReadWriteLock('read-write').writeLock(), 'read-write'),

  semaphore(turn) {
    const permits = turn.dice.between(1, 2);
    const work = (hold) => turn.stay(turn.watch(hold, { names: ['semaphore'], permits, capacity: SEMAPHORE_PERMITS }));
    const semaphore = turn.locks.getSemaphore('semaphore', { permits: SEMAPHORE_PERMITS });
    return semaphore.withPermit(work, { ...turn.options, permits });
  },
};

module.exports = { WORKLOADS };
