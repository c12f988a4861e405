// The watchdog and its leases, on a fake clock and a store whose answers the test gives.
import { GroupLease } from '../../packages/core/src/leases/group-lease';
import { SLICE_MS } from '../../packages/core/src/leases/releaser';
import { Share } from '../../packages/core/src/leases/share';
import { firstLease } from '../../packages/core/src/leases/timing';
import { Watchdog } from '../../packages/core/src/leases/watchdog';
import { FakeClock, settle, track } from '../support/fake-clock';
import { FakeStore, GONE, granted, lockRef, released, renewed } from '../support/fake-store';

const LEASE_MS = 30_000;
/** The lease, less 1% for drift and 20 ms for a late timer. */
const VALID_MS = 29_680;

let clock, store, watchdog, waiters;

beforeEach(() => {
  clock = new FakeClock();
  waiters = undefined;
  store = new FakeStore(clock);
  store.autoAnswer.renewals = store.autoAnswer.checks = renewed;
  store.autoAnswer.releases = () => released();
  watchdog = new Watchdog(store, clock, LEASE_MS, () => waiters);
});

/** A hold, which notes in `lostAt` and `loss` what it is first told. */
function join(lease, options = {}) {
  const hold = { lease, lostAt: undefined, loss: undefined, release: () => lease.leave(share) };
  const onLost = (loss) => hold.loss ?? Object.assign(hold, { loss, lostAt: clock.now() });
  const share = lease.join(new Share(options, clock.now(), { onLost }));
  return hold;
}

function take({ name = 'k', holderId = name, kind = 'lock', sentAt = clock.now(), ...options } = {}) {
  const leaseMs = firstLease(options, LEASE_MS);
  return join(watchdog.start(lockRef(kind, name), granted(sentAt, holderId, leaseMs), clock.now()), options);
}

const renewalTimes = () => store.renewals.filter(({ leaseMs }) => leaseMs > 0).map(({ at }) => at);
const answerChecks = (answer) => (store.autoAnswer.checks = answer);
const answerRenewals = (answer) => (store.autoAnswer.renewals = answer);
const leaveRenewalsOpen = () => answerRenewals(() => undefined);

describe('renewal', () => {
  test('comes after each third of the lease, for a whole lease, until the release', async () => {
    const hold = take();
    await clock.advanceTo(45_000);
    await hold.release();
    await clock.advanceTo(200_000);
    expect(store.renewals).toMatchObject([10_000, 20_000, 30_000, 40_000].map((at) => ({ at, leaseMs: LEASE_MS })));
    expect([hold.loss, store.releases]).toMatchObject([undefined, [{ holderId: 'k', leaseEndsAt: 70_000 }]]);
  });

  test('of locks taken at about the same time is at the same moment, on one timer beside that of the checks', async () => {
    for (const name of 'abc') {
      await clock.advance(300);
      take({ name });
    }
    expect(clock.timerCount).toBe(2);
    await clock.advanceTo(15_000);
    expect(renewalTimes()).toEqual([10_000, 10_000, 10_000]);
  });

  test('is tried again each thirtieth of the lease, and the hold is none the worse', async () => {
    answerRenewals((call) => (call.at < 13_000 ? new Error('refused') : renewed(call)));
    const hold = take();
    await clock.advanceTo(35_000);
    expect([renewalTimes(), hold.loss]).toEqual([[10_000, 11_000, 12_000, 13_000, 23_000, 33_000], undefined]);
  });

  test('is not repeated while one is unanswered', async () => {
    leaveRenewalsOpen();
    take();
    await clock.advanceTo(60_000);
    expect(renewalTimes()).toEqual([10_000]);
  });

  test('that is answered after the release starts nothing', async () => {
    leaveRenewalsOpen();
    const hold = take();
    await clock.advanceTo(10_000);
    await hold.release();
    await store.renewals[0].answer(GONE);
    await clock.advanceTo(100_000);
    expect([hold.loss, renewalTimes()]).toEqual([undefined, [10_000]]);
  });
});

describe('a great many leases', () => {
  const takeMany = () => Array.from({ length: 2000 }, (_, index) => take({ name: `${index}` }));
  const makeDue = (afterMs = 10_000) => {
    clock.block(afterMs);
    clock.fireDue();
  };

  test('are renewed some in each round, but for those released meanwhile', async () => {
    const holds = takeMany();
    makeDue();
    const sent = new Set(store.renewals.map(({ holderId }) => holderId));
    await holds.find(({ lease }) => !sent.has(lease.holderId)).release();
    for (let turn = 0; turn < 4; turn++) await settle();
    expect([sent.size, store.renewals.length]).toEqual([512, 1999]);
  });

  test('wait for the answers to those before them, but only for a moment', async () => {
    leaveRenewalsOpen();
    takeMany();
    makeDue();
    for (let turn = 0; turn < 4; turn++) await settle();
    expect(store.renewals).toHaveLength(512);
    await clock.advance(10);
    expect(store.renewals).toHaveLength(1024);
  });

  test.each([
    [100, 1024],
    [5000, 2000],
  ])('are renewed more at a time only if the rest would be late: after a turn of %d ms, %d', async (ms, count) => {
    takeMany();
    makeDue();
    clock.block(ms);
    leaveRenewalsOpen();
    await settle();
    expect(store.renewals).toHaveLength(count);
  });

  test('are all checked soon after a doubt, even if the turns are long', async () => {
    answerChecks(() => undefined);
    takeMany();
    await store.doubt();
    clock.block(300);
    await clock.advance(0);
    expect(store.checks).toHaveLength(2000);
  });

  test('take turns to be checked, 512 a second', async () => {
    takeMany();
    await clock.advanceTo(1999);
    expect(store.checks).toHaveLength(512);
    await clock.advanceTo(4000);
    expect([store.checks.length, new Set(store.checks.map(({ holderId }) => holderId)).size]).toEqual([2000, 2000]);
  });

  test('are all checked after a doubt, some in each round', async () => {
    takeMany();
    const doubting = store.doubt();
    const atOnce = store.checks.length;
    await doubting;
    for (let turn = 0; turn < 4; turn++) await settle();
    expect([atOnce, store.checks.length]).toEqual([512, 2000]);
  });
});

describe('validity', () => {
  test('of a grant counts from when it was asked for', async () => {
    await clock.advanceTo(4000);
    const hold = take({ sentAt: 0, leaseMs: LEASE_MS });
    await clock.advanceTo(100_000);
    expect([hold.lostAt, store.renewals]).toEqual([VALID_MS, []]);
    expect(hold.loss.message).toMatch(/its lease ran out/);
  });

  test('of a renewal counts from when it was sent', async () => {
    leaveRenewalsOpen();
    const hold = take();
    await clock.advanceTo(18_000);
    await store.renewals[0].answer(renewed({ at: 10_000 }));
    await clock.advanceTo(100_000);
    expect(hold.lostAt).toBe(10_000 + VALID_MS);
  });

  test('is read from the clock, before any timer has run', () => {
    const { lease } = take();
    clock.block(VALID_MS - 1);
    expect(lease.check()).toBeUndefined();
    clock.block(1);
    expect(lease.check()).toMatchObject({ code: 'LOCK_LOST' });
  });
});

describe('a lease is lost', () => {
  test('at its deadline if renewals keep failing, with the last failure as the cause', async () => {
    answerRenewals(({ at }) => new Error(`refused at ${at}`));
    const hold = take();
    await clock.advanceTo(100_000);
    expect([hold.lostAt, hold.loss.cause.message]).toEqual([VALID_MS, 'refused at 29000']);
    expect(hold.loss.message).toMatch(/could not be renewed in time/);
    await expect(hold.release()).rejects.toBe(hold.loss);
  });

  test('for all its holds, as soon as a renewal finds the holder gone', async () => {
    answerRenewals(() => GONE);
    const outer = take();
    const inner = join(outer.lease);
    await clock.advanceTo(100_000);
    expect([outer.lostAt, inner.lostAt, renewalTimes()]).toEqual([10_000, 10_000, [10_000]]);
    expect(outer.loss.message).toMatch(/deleted in Redis or taken over/);
  });

  test.each([
    ['its timer has run', (ms) => clock.advance(ms)],
    ['no timer has run', (ms) => clock.block(ms)],
  ])('for good if a renewal succeeds too late and %s, and that renewal is undone', async (_, pass) => {
    leaveRenewalsOpen();
    const hold = take();
    await clock.advanceTo(10_000);
    await pass(VALID_MS - 10_000);
    await store.renewals[0].answer(renewed({ at: 10_000 }));
    expect([hold.lostAt, hold.lease.isLive]).toEqual([VALID_MS, false]);
    expect(store.releases).toMatchObject([{ holderId: 'k', leaseEndsAt: 40_000 }]);
  });

  test.each([
    [500, 'deleted in Redis'],
    [1000, 'its lease ran out'],
  ])('if another task is granted the lock at %d ms, and says why', async (at, cause) => {
    const hold = take({ leaseMs: 1000 });
    clock.block(at);
    take({ holderId: 'next' });
    await settle();
    expect(hold.loss.message).toContain(cause);
  });

  test('if its release finds the holder gone', async () => {
    store.autoAnswer.releases = () => GONE;
    await expect(take().release()).rejects.toMatchObject({ code: 'LOCK_LOST' });
  });

  test('but not if it ended while its release was on the way', async () => {
    store.autoAnswer.releases = () => undefined;
    const releasing = track(take().release());
    await clock.advance(LEASE_MS);
    await store.releases[0].answer(GONE);
    expect(releasing.state).toBe('resolved');
  });

  test.each([
    ['lock', 0],
    ['read', undefined],
  ])('when the same client is granted it again, unless it is shared: %s', async (kind, lostAt) => {
    const [earlier, later] = ['a', 'b'].map((holderId) => take({ kind, holderId }));
    await settle();
    expect([earlier.lostAt, later.lostAt]).toEqual([lostAt, undefined]);
  });
});

describe('maxHoldMs', () => {
  test.each([5000, 45_000])('of %d ends the hold just then, and Redis lets go within a second', async (maxHoldMs) => {
    const hold = take({ maxHoldMs });
    await clock.advanceTo(200_000);
    expect(hold.lostAt).toBeGreaterThanOrEqual(maxHoldMs);
    expect(hold.lostAt).toBeLessThan(maxHoldMs + 25);
    const last = store.renewals.at(-1) ?? { at: 0, leaseMs: firstLease({ maxHoldMs }, LEASE_MS) };
    expect(last.at + last.leaseMs).toBeGreaterThan(hold.lostAt);
    expect(last.at + last.leaseMs).toBeLessThan(maxHoldMs + 1000);
  });

  test.each([
    [{ maxHoldMs: 5000 }, 'ran out at maxHoldMs.'],
    [{ maxHoldMs: 5000, leaseMs: 9000 }, 'ran out at maxHoldMs.'],
    [{ maxHoldMs: 5000, leaseMs: 1000 }, 'ran out.'],
  ])('is named in the loss only if it was the cause: %j', async (options, reason) => {
    const hold = take(options);
    await clock.advanceTo(10_000);
    expect(hold.loss.message).toContain(reason);
  });
});

describe('a re-entry', () => {
  test('that is renewed keeps a fixed lease alive only while it is inside', async () => {
    const outer = take({ leaseMs: LEASE_MS });
    const inner = join(outer.lease);
    await clock.advanceTo(55_000);
    expect(outer.loss).toBeUndefined();
    await inner.release();
    await clock.advance(1);
    expect([outer.lease.isLive, inner.loss, store.releases.length]).toEqual([false, undefined, 1]);
  });

  test("that leaves early gives the outer hold its own lease's end back", async () => {
    const outer = take({ leaseMs: LEASE_MS });
    const inner = join(outer.lease, { leaseMs: 600_000 });
    await outer.lease.confirmReentry(lockRef(), 600_000, 600_000);
    await inner.release();
    await clock.advanceTo(700_000);
    expect([outer.lostAt, store.releases]).toMatchObject([VALID_MS, [{ at: VALID_MS }]]);
  });

  test('whose own lease runs out does not end a renewed one', async () => {
    const outer = take();
    const inner = join(outer.lease, { leaseMs: 10 });
    await clock.advanceTo(100_000);
    expect([outer.loss, inner.loss]).toEqual([undefined, undefined]);
  });

  test('that outstays the outer hold runs out by its own lease', async () => {
    const outer = take();
    const inner = join(outer.lease, { leaseMs: 5000 });
    await outer.release();
    await clock.advanceTo(100_000);
    expect([inner.lostAt, renewalTimes(), store.releases.length]).toEqual([4930, [], 1]);
  });

  test('whose release began in time has lost nothing, however late the answer', async () => {
    leaveRenewalsOpen();
    const outer = take({ leaseMs: LEASE_MS });
    const inner = join(outer.lease, { leaseMs: 1 });
    const releasing = track(inner.release());
    await clock.advance(LEASE_MS);
    await store.renewals[0].answer(renewed({ at: 0 }));
    expect([releasing.state, inner.loss, outer.lostAt]).toEqual(['resolved', undefined, VALID_MS]);
  });
});

describe('every lease is checked', () => {
  const checkTimes = () => store.checks.map(({ at }) => at);

  test("after a second, as a group's member too", async () => {
    const group = { ...lockRef('lock', 'a'), members: ['a', 'b'].map((name) => lockRef('lock', name)) };
    const holder = { onLost() {}, onSplit: (leases) => leases.forEach((lease) => join(lease)) };
    watchdog.addGroup(new GroupLease(watchdog, group, granted(0, 'g', LEASE_MS), new Share({}, 0, holder), holder));
    await clock.advanceTo(1999);
    expect(checkTimes()).toEqual([1000, 1000]);
  });

  test('each second while it is held, unless a renewal has just said as much', async () => {
    const hold = take();
    await clock.advanceTo(12_500);
    await hold.release();
    await clock.advanceTo(20_000);
    const times = [...checkTimes(), ...renewalTimes()];
    expect([new Set(times).size, checkTimes().slice(0, 3), checkTimes().at(-1)]).toEqual([
      12,
      [1000, 2000, 3000],
      12_000,
    ]);
    expect(clock.timerCount).toBe(0);
  });

  test('together with the others, but not while it is new', async () => {
    for (const name of 'abc') {
      take({ name });
      await clock.advance(400);
    }
    await clock.advanceTo(2000);
    expect(checkTimes()).toEqual([1000, 1000, 2000, 2000, 2000]);
  });

  test('so that its holder hears of a removal, with a fixed lease too', async () => {
    answerChecks((call) => (call.holderId === 'kept' || call.at < 2500 ? renewed(call) : GONE));
    const holds = [take({ name: 'kept' }), take({ name: 'renewed' }), take({ name: 'fixed', leaseMs: 600_000 })];
    await clock.advanceTo(9000);
    expect(holds.map(({ lostAt }) => lostAt)).toEqual([undefined, 3000, 3000]);
  });

  test('only once while the store is silent, which costs it nothing', async () => {
    answerChecks(() => undefined);
    const hold = take();
    await clock.advanceTo(60_000);
    expect([checkTimes(), hold.loss]).toEqual([[1000], undefined]);
  });

  test('at once when the store is in doubt', async () => {
    answerChecks((call) => (call.holderId === 'kept' ? renewed(call) : GONE));
    const holds = [take({ name: 'kept' }), take({ name: 'renewed' }), take({ name: 'fixed', leaseMs: 600_000 })];
    await clock.advanceTo(100);
    await store.doubt();
    await clock.advanceTo(900);
    expect(holds.map(({ lostAt }) => lostAt)).toEqual([undefined, 100, 100]);
    expect(checkTimes()).toEqual([100, 100, 100]);
  });

  test('again until the store answers', async () => {
    answerChecks((call) => (call.at < 500 ? new Error('down') : renewed(call)));
    take();
    await store.doubt();
    await clock.advanceTo(900);
    expect(checkTimes()).toEqual([0, 250, 500]);
  });

  test('again if a new doubt comes during a check', async () => {
    answerChecks(() => undefined);
    take();
    await store.doubt();
    await store.doubt();
    await store.checks[0].answer(renewed({ at: 0 }));
    await clock.advanceTo(9000);
    expect(checkTimes()).toEqual([0, 250]);
  });
});

describe('closing', () => {
  test('tells the holders, and ends when the last has released', async () => {
    const holds = [take({ name: 'a' }), take({ name: 'b' })];
    const closing = track(watchdog.close('it is over'));
    expect([holds.map(({ lostAt }) => lostAt), store.releases]).toEqual([[0, 0], []]);
    for (const hold of holds) {
      await clock.advance(6000);
      expect(closing.state).toBe('pending');
      await expect(hold.release()).rejects.toThrow('it is over');
    }
    await settle();
    expect([closing.state, store.releases.length, store.renewals, store.checks]).toEqual(['resolved', 2, [], []]);
  });

  test.each([
    [{}, LEASE_MS],
    [{ leaseMs: 600_000 }, 60_000],
  ])('gives up on a hold with %j after %d ms', async (options, ms) => {
    take(options);
    const closing = track(watchdog.close('it is over'));
    await clock.advanceTo(ms - 1);
    expect(closing.state).toBe('pending');
    await clock.advance(1);
    expect([closing.state, store.releases]).toEqual(['resolved', []]);
  });
});

describe('an exit after 5 seconds', () => {
  test.each([
    ['a renewed lease', {}, undefined, 1000],
    ['one with maxHoldMs', { maxHoldMs: 20_000 }, undefined, 1000],
    ['one that ends sooner anyway', { maxHoldMs: 5500 }, undefined, undefined],
    ['a fixed lease', { leaseMs: 20_000 }, undefined, undefined],
    ['a fixed lease with a renewed re-entry', { leaseMs: 20_000 }, {}, expect.closeTo(15_000, -2)],
    ['a renewed lease with a fixed re-entry', {}, { leaseMs: 20_000 }, expect.closeTo(15_000, -2)],
  ])('cuts %s no further than was promised', async (_, options, reentry, leaseMs) => {
    const { lease } = take(options);
    if (reentry) join(lease, reentry);
    await clock.advanceTo(5000);
    expect(lease.cutShort()).toEqual(leaseMs);
  });

  test('takes back what a renewed re-entry added to a fixed lease', async () => {
    const { lease } = take({ leaseMs: 5500 });
    const inner = join(lease);
    await clock.advance(1);
    await inner.release();
    await clock.advanceTo(5000);
    expect(lease.cutShort()).toBe(1000);
  });

  test('leaves the holder valid only for what is left', async () => {
    const { lease } = take();
    await clock.advanceTo(5000);
    lease.cutShort();
    expect(lease.check()).toBeUndefined();
    clock.block(980);
    expect(lease.check()).toMatchObject({ code: 'LOCK_LOST' });
  });
});

test.each([
  [100, /deleted in Redis/],
  [1000, /lease ran out/],
])('a transfer for a second that finds nothing after %d ms says why', async (afterMs, reason) => {
  store.transfers = { transfer: async () => (clock.block(afterMs), GONE) };
  await expect(take().lease.transfer({ listener: { onLost() {} } }, 1000)).rejects.toThrow(reason);
});

describe('a long lease', () => {
  const HOUR = 3_600_000;

  test('is followed by ordinary ones, though its margin for drift is longer than they are', async () => {
    const hold = take({ minHoldMs: HOUR });
    clock.block(HOUR - 100_000);
    await clock.advanceTo(HOUR + LEASE_MS);
    expect(hold.loss).toBeUndefined();
  });

  test('that was asked for, but never confirmed, is released at a loss for as long as it may last', async () => {
    leaveRenewalsOpen();
    const share = new Share({ leaseMs: 1000 }, 0, { onLost() {} });
    const lease = watchdog.start(lockRef(), granted(0, 'k', 1000), 0);
    lease.join(share);
    void lease.extend(share, HOUR);
    await clock.advance(1000);
    expect(store.releases).toMatchObject([{ leaseEndsAt: HOUR }]);
  });
});

describe('passing a lease to another task', () => {
  let passed;
  beforeEach(() => {
    passed = [];
    const pass = (grant, sliceEndsAt) => passed.push(join(watchdog.start(lockRef(), grant, clock.now(), sliceEndsAt)));
    waiters = { pass, handOver() {}, release: (send) => send(), wake() {} };
  });

  test("takes no request and moves no deadline, and ends with the slice that Redis's grant began", async () => {
    const hold = take();
    await clock.advance(SLICE_MS - 1);
    await hold.release();
    expect([passed.length, store.releases]).toEqual([1, []]);
    answerRenewals(() => new Error('down'));
    await clock.advance(1);
    await passed[0].release();
    expect([passed.length, store.releases]).toMatchObject([1, [{ holderId: 'k', leaseEndsAt: LEASE_MS }]]);
  });

  test.each([
    ['is under way', () => undefined],
    ['has failed', () => new Error('down')],
  ])('is not done while a request %s', async (_, answer) => {
    answerChecks(answer);
    const hold = take();
    hold.lease.verify().catch(() => {});
    await settle();
    await hold.release();
    expect([passed, store.releases.length]).toEqual([[], 1]);
  });

  test.each([
    [SLICE_MS - 1, ['k'], 0],
    [SLICE_MS, [], 1],
  ])('goes through the store if it needs a token, but only within the slice: at %d ms', async (ms, expected, count) => {
    const handedOver = [];
    waiters.handOver = (_sliceEndsAt, _lock, holderId, _leaseEndsAt, receiver) => {
      void settle().then(() => receiver.resolve(released()));
      return handedOver.push(holderId) > 0;
    };
    const hold = take({ kind: 'fenced' });
    clock.block(ms);
    await hold.release();
    expect([handedOver, store.releases.length]).toEqual([expected, count]);
  });

  test.each(['fair', 'fenced', 'simple', 'write'])('is never done for the kind %s', async (kind) => {
    await take({ kind }).release();
    expect([passed, store.releases.length]).toEqual([[], 1]);
  });
});
