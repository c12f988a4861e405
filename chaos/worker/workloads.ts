// One operation with each kind of lock. Latches are shared between processes, so the main process drives those.
import { subscribe } from 'node:diagnostics_channel';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { AcquireOptions, Hold, LockError, LockEvents } from '@relatch/client';
import type { WorkloadName } from '../events';
import { LEASE_MS, MULTI_NAMES, SEMAPHORE_PERMITS } from '../settings';
import { now } from '../support';
import type { Operation } from './operation';
import { noteLeaving } from './wire';

const HOT = { tasks: 3, turns: 3 };
const RING = ['ring 0', 'ring 1', 'ring 2'];
/** Long enough for the waits behind it to be recorded and followed. */
const LONG_HOLD_MS = 2500;
const MIN_HOLD_MS = 200;

/** A process has one operation on this lock at a time, so this is when that one was given its place in Redis. */
let fairQueuedAt: number | undefined;
subscribe('relatch:waiting' satisfies keyof LockEvents, (event) => {
  if ((event as LockEvents['relatch:waiting']).name === 'fair') fairQueuedAt = now();
});

interface AnyLock {
  withLock<T>(fn: (hold: Hold) => Promise<T>, options: AcquireOptions): Promise<T>;
}

/** The lock that the other workloads use under `name`. */
function exclusiveLock({ locks }: Operation, name: string): AnyLock {
  if (name === 'fenced') return locks.getFencedLock(name);
  if (name === 'simple') return locks.getSimpleLock(name);
  return name === 'read-write' ? locks.getReadWriteLock(name).writeLock() : locks.getLock(name);
}

function updateUnder(op: Operation, lock: AnyLock, name: string): Promise<void> {
  return lock.withLock((hold) => op.update(op.track(hold, { names: [name] }), name), op.options);
}

/** Keeps `name` for `ms`, and then for as long as `inside` takes. It says nothing of idleness, being unseen meanwhile. */
function keepFor(op: Operation, name: string, ms: number, inside?: () => unknown): Promise<void> {
  return op.locks.getLock(name).withLock(async (hold) => {
    const tracker = op.track(hold, { names: [name], askedAt: undefined });
    await op.keep(tracker, now() + ms);
    await inside?.();
    tracker.report();
  }, op.options);
}

function throwFirstFailure(outcomes: PromiseSettledResult<void>[]): void {
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}

export const WORKLOADS: Record<WorkloadName, (op: Operation) => Promise<void>> = {
  async plain(op) {
    const lock = op.locks.getLock('plain');
    const hold = await lock.lock(op.options);
    try {
      await op.update(op.track(hold, { names: ['plain'] }), 'plain');
    } finally {
      await lock.unlock();
    }
  },

  fenced: (op) => updateUnder(op, op.locks.getFencedLock('fenced'), 'fenced'),

  simple: (op) => updateUnder(op, op.locks.getSimpleLock('simple'), 'simple'),

  fair(op) {
    const askedAt = now();
    fairQueuedAt = undefined;
    const work = (hold: Hold) =>
      op.update(op.track(hold, { names: ['fair'], queue: { askedAt, queuedAt: fairQueuedAt } }), 'fair');
    return op.locks.getFairLock('fair').withLock(work, op.options);
  },

  'non-reentrant'(op) {
    const lock = op.locks.getNonReentrantLock('non-reentrant');
    return lock.withLock(async (hold) => {
      const tracker = op.track(hold, { names: ['non-reentrant'] });
      const seen = await lock.withLock(() => 'a second hold', { waitMs: 0 }).catch(({ code }: LockError) => code);
      op.reportReentry(tracker, 'LOCK_REENTRY', seen);
      await op.update(tracker, 'non-reentrant');
    }, op.options);
  },

  /** Two re-entries at once, which must take turns. They are recorded as holds on their parent. */
  nested(op) {
    return op.locks.getLock('plain').withLock(async (hold) => {
      const outer = op.track(hold, { names: ['plain'] });
      const lock = op.locks.getLock('plain');
      const inside = async (inner: Hold) => {
        const tracker = op.track(inner, {
          workload: 're-entry',
          names: [`inside ${outer.description.id}`],
          askedAt: undefined,
        });
        op.reportReentry(outer, '2 holds', `${await lock.getHoldCount()} holds`);
        await op.update(tracker, 'plain');
      };
      const outcomes = await Promise.allSettled([lock.withLock(inside), lock.withLock(inside)]);
      outer.report();
      throwFirstFailure(outcomes);
    }, op.options);
  },

  /** Any two of three names, in any order. Other workloads take one of them alone. */
  multi(op) {
    const names = op.random.shuffle(MULTI_NAMES).slice(0, 2);
    return op.locks.getMultiLock(names).withLock((hold) => op.update(op.track(hold, { names }), names[0]!), op.options);
  },

  read(op) {
    const work = (hold: Hold) => op.keep(op.track(hold, { names: ['read-write'], isShared: true }));
    return op.locks.getReadWriteLock('read-write').readLock().withLock(work, op.options);
  },

  write: (op) => updateUnder(op, op.locks.getReadWriteLock('read-write').writeLock(), 'read-write'),

  semaphore(op) {
    const [permits, capacity] = [op.random.between(1, 2), SEMAPHORE_PERMITS];
    const work = (hold: Hold) => op.keep(op.track(hold, { names: ['semaphore'], semaphore: { permits, capacity } }));
    return op.locks.getSemaphore('semaphore', { permits: capacity }).withPermit(work, { ...op.options, permits });
  },

  /** Several tasks take turns so brief that the client passes the lock among them. A few last, for faults to meet. */
  async hot(op) {
    const name = op.random.pick(['hot', 'hot', 'fenced', 'simple']);
    const takeTurn = (askedAt: number) =>
      exclusiveLock(op, name).withLock(async (hold) => {
        const tracker = op.track(hold, { names: [name], askedAt });
        if (op.random.chance(0.1)) await op.update(tracker, name);
        else await nextTurn().then(() => tracker.report());
        noteLeaving(name);
      }, op.options);
    const task = async () => {
      for (let turn = 0; turn < HOT.turns; turn++) {
        const askedAt = now();
        await takeTurn(askedAt);
        // On a busy machine, all the turns together can take longer than the limit on a hang.
        op.noteProgress(askedAt);
      }
    };
    throwFirstFailure(await Promise.allSettled(Array.from({ length: HOT.tasks }, task)));
  },

  async transfer(op) {
    const name = op.random.pick(['fenced', 'simple', 'read-write']);
    const ticket = await exclusiveLock(op, name).withLock(async (hold) => {
      await op.keep(op.track(hold, { names: [name] }));
      return await hold.transfer({ leaseMs: op.fixedLeaseMs });
    }, op.options);
    const adopted = await op.locks.adopt(ticket);
    try {
      await op.update(op.track(adopted, { names: [name], askedAt: undefined }), name);
    } finally {
      await adopted.release();
    }
  },

  async cron(op) {
    const work = async (hold: Hold) => {
      const tracker = op.track(hold, { names: ['cron'], keptUntil: op.beganAt + MIN_HOLD_MS });
      if (op.random.chance(0.3)) await hold.extend(LEASE_MS);
      await op.update(tracker, 'cron');
    };
    await op.locks.getLock('cron').tryWithLock(work, { ...op.options, minHoldMs: MIN_HOLD_MS, label: 'cron' });
  },

  /** It stands until it has led for a moment without a loss. */
  leader(op) {
    return op.locks.getElection('fenced').lead((term) => {
      const hold = {
        token: term.token,
        get isValid() {
          return !term.signal.aborted;
        },
      };
      return op.update(op.track(hold, { names: ['fenced'], askedAt: undefined }), 'fenced');
    });
  },

  /** Nests any two of three names, so workers form real cycles. Most have no limit, and only detection ends them. */
  deadlock(op) {
    const [outer, inner] = op.random.shuffle(RING);
    return keepFor(op, outer!, 200, () => keepFor(op, inner!, 0));
  },

  /** Long waits under holds, but no cycle: nobody waits for the call that goes against the order. */
  async chain(op) {
    if (op.random.chance(0.5)) return await keepFor(op, 'first', 0, () => keepFor(op, 'second', 0));
    let leftBehind: Promise<PromiseSettledResult<void>[]> | undefined;
    const holder = op.locks.getLock('second').withLock(async (hold) => {
      const tracker = op.track(hold, { names: ['second'], askedAt: undefined });
      await op.keep(tracker);
      leftBehind = Promise.allSettled([keepFor(op, 'first', 0)]);
      await op.keep(tracker, now() + (op.random.chance(0.5) ? LONG_HOLD_MS : 0));
    }, op.options);
    throwFirstFailure([...(await Promise.allSettled([holder])), ...((await leftBehind) ?? [])]);
  },
};
