// The real store and transport, on a fake clock and a driver whose faults the test chooses.
import { checkSettings } from '../../packages/client/src/options';
import { RedisLockStore } from '../../packages/core/src/store/redis-lock-store';
import { FakeClock, settle, track } from '../support/fake-clock';
import { FakeDriver } from '../support/fake-driver';

const LEASE_MS = 30_000;
const TIMEOUT_MS = 10_000;
const UNAVAILABLE = { state: 'rejected', error: { code: 'REDIS_UNAVAILABLE' } };
const READONLY = "READONLY You can't write against a read only replica.";
const MISCONF = 'MISCONF Redis is configured to save RDB snapshots, but it is currently unable to persist to disk.';
const answered = (status) => ({ state: 'resolved', value: { status } });

const failWith = (message) => () => Promise.reject(new Error(message));
const loseRequest = failWith('read ECONNRESET');
const loseReply = (copy) => (copy.run(), loseRequest());
const staySilent = (copy) => copy.result;
const work = (copy) => copy.run();

let clock, driver, store, lock;

beforeEach(() => {
  clock = new FakeClock();
  driver = new FakeDriver(clock);
  store = new RedisLockStore(driver, checkSettings({ commandTimeoutMs: TIMEOUT_MS }), clock);
  lock = store.lockRef('k', 'lock');
});
afterEach(() => store.close());

const newAcquisition = () => store.acquire(lock, { leaseMs: LEASE_MS, willWait: false });
const attempt = () => track(newAcquisition().attempt());
const release = (holderId) => track(store.release(lock, holderId, LEASE_MS));
const sent = () => driver.copies.map(({ names }) => names);

/** Takes the lock with no fault, and forgets the call. */
async function take() {
  const { holderId } = await newAcquisition().attempt();
  driver.copies.length = 0;
  return holderId;
}

describe('an attempt', () => {
  test('that is answered is sent once', async () => {
    const taking = attempt();
    await clock.advance(60_000);
    expect([taking, sent()]).toMatchObject([answered('granted'), ['acquire']]);
  });

  test.each([
    ['request', loseRequest],
    ['reply', loseReply],
  ])('whose %s is lost is sent again, and is one grant, dated by the copy that was answered', async (_, fault) => {
    driver.once(fault);
    const taking = attempt();
    await clock.advance(60_000);
    expect(sent()).toEqual(['acquire', 'acquire']);
    expect(taking.value).toMatchObject({ status: 'granted', holderId: driver.holder, sentAt: driver.copies[1].at });
  });

  test('is dated by when it was sent, however slow the reply', async () => {
    driver.once(staySilent);
    const taking = attempt();
    await clock.advance(2000);
    await driver.copies[0].answer(driver.copies[0].run());
    expect(taking.value).toMatchObject({ status: 'granted', sentAt: 0 });
  });

  test('is resent with pauses that grow to 250 ms, and fails at commandTimeoutMs with the last fault', async () => {
    driver.onCopy = loseRequest;
    const taking = attempt();
    await clock.advanceTo(TIMEOUT_MS - 1);
    expect(taking.state).toBe('pending');
    await clock.advanceTo(TIMEOUT_MS);
    expect(taking).toMatchObject(UNAVAILABLE);
    expect(taking.error.message).toMatch(/no answer in 10000 ms \(read ECONNRESET\)/);
    await clock.advance(60_000);
    const times = driver.copies.map(({ at }) => at);
    const pauses = times.slice(1).map((time, index) => time - times[index]);
    expect(pauses[0]).toBeLessThanOrEqual(10);
    expect(pauses.slice(5).filter((ms) => ms < 125 || ms > 250)).toEqual([]);
    expect(times.at(-1)).toBeLessThanOrEqual(TIMEOUT_MS);
  });

  test('that meets only silence fails at commandTimeoutMs', async () => {
    driver.onCopy = staySilent;
    const taking = attempt();
    await clock.advanceTo(TIMEOUT_MS - 1);
    expect(taking.state).toBe('pending');
    await clock.advanceTo(TIMEOUT_MS);
    expect(taking).toMatchObject(UNAVAILABLE);
  });

  test('does not take a blocked event loop for silence', async () => {
    driver.once(staySilent);
    const taking = attempt();
    await settle();
    clock.block(6 * TIMEOUT_MS);
    await clock.advance(500);
    await driver.copies[0].answer(driver.copies[0].run());
    expect([taking, sent()]).toMatchObject([answered('granted'), ['acquire']]);
  });

  test.each(['NOPERM no permissions', 'OOM command not allowed', MISCONF])(
    'fails at once, and is not resent, on %s',
    async (refusal) => {
      driver.onCopy = failWith(refusal);
      const taking = attempt();
      await clock.advance(0);
      expect(taking).toMatchObject(UNAVAILABLE);
      expect(taking.error.message).toContain(refusal);
      await clock.advance(60_000);
      expect(sent()).toEqual(['acquire']);
    },
  );

  test('that is cancelled is not resent, and what it took is released', async () => {
    driver.once(loseReply);
    const acquisition = newAcquisition();
    track(acquisition.attempt());
    await settle();
    expect(driver.holder).toBeDefined();
    await acquisition.cancel();
    await clock.advance(60_000);
    expect([sent(), driver.holder]).toEqual([['acquire', 'release'], undefined]);
  });
});

describe('a release', () => {
  const FAULTS = [READONLY, MISCONF, 'NOPERM no permissions', 'LOADING Redis is loading', 'read ECONNRESET'];

  test.each(FAULTS)('goes on after its caller was told, and lands when the fault is over: %s', async (fault) => {
    const holderId = await take();
    driver.onCopy = failWith(fault);
    const releasing = release(holderId);
    await clock.advanceTo(20_000);
    expect([releasing, driver.holder]).toMatchObject([UNAVAILABLE, holderId]);
    driver.onCopy = work;
    await clock.advance(1000);
    expect(driver.holder).toBeUndefined();
    const copies = sent().length;
    await clock.advance(60_000);
    expect(sent()).toHaveLength(copies);
  });

  test.each(FAULTS)('is tried until the lease ends, and no longer: %s', async (fault) => {
    const holderId = await take();
    driver.onCopy = failWith(fault);
    release(holderId);
    await clock.advanceTo(3 * LEASE_MS);
    expect(driver.copies.at(-1).at).toBeGreaterThanOrEqual(LEASE_MS - 1000);
    expect(driver.copies.at(-1).at).toBeLessThan(LEASE_MS);
    expect(clock.timerCount).toBe(0);
  });

  test('that finds the holder gone says so', async () => {
    const holderId = await take();
    driver.holder = 'somebody else';
    const releasing = release(holderId);
    await settle();
    expect(releasing).toMatchObject(answered('gone'));
  });

  test('that finds the holder gone after a resend counts as released', async () => {
    const holderId = await take();
    driver.once(loseReply);
    const releasing = release(holderId);
    await clock.advance(1000);
    expect([releasing, sent()]).toMatchObject([answered('released'), ['release', 'release']]);
  });
});

test('a renewal that finds the holder gone after a resend is still gone', async () => {
  const holderId = await take();
  driver.holder = undefined;
  driver.once(loseReply);
  const renewing = track(store.renew(lock, holderId, 0, LEASE_MS));
  await clock.advance(1000);
  expect([renewing, sent()]).toMatchObject([answered('gone'), ['renew', 'renew']]);
});

describe("a copy of an attempt that is stuck on the application's connection", () => {
  /** Resolves when a second copy, on another connection, has been granted. */
  async function overtakeStuckCopy() {
    driver.once(staySilent);
    const taking = attempt();
    await clock.advance(TIMEOUT_MS / 2);
    expect([taking, driver.copies]).toMatchObject([answered('granted'), [{ isShared: true }, { isShared: false }]]);
    return { stray: driver.copies[0], holderId: taking.value.holderId };
  }

  test.each([
    ['is answered', (stray, reply) => stray.answer(reply)],
    ['loses its reply', (stray) => stray.fail(new Error('read ECONNRESET'))],
  ])('is undone if it lands after the release and %s', async (_, end) => {
    const { stray, holderId } = await overtakeStuckCopy();
    await store.release(lock, holderId, LEASE_MS);
    await clock.advance(2 * LEASE_MS);
    const reply = stray.run();
    expect(driver.holder).toBe(holderId);
    await end(stray, reply);
    expect(driver.holder).toBeUndefined();
  });

  test('frees nothing if it lands during the hold', async () => {
    const { stray, holderId } = await overtakeStuckCopy();
    await stray.answer(stray.run());
    await clock.advance(1000);
    expect([driver.holder, sent()]).toEqual([holderId, ['acquire', 'acquire']]);
  });

  test.each([100, TIMEOUT_MS])('is undone if it lands after its caller gave up at %d ms', async (gaveUpAt) => {
    driver.onCopy = staySilent;
    const acquisition = newAcquisition();
    track(acquisition.attempt());
    await clock.advanceTo(gaveUpAt);
    driver.onCopy = work;
    void acquisition.cancel();
    await clock.advance(TIMEOUT_MS);
    const [stray] = driver.copies;
    await stray.answer(stray.run());
    expect(driver.holder).toBeUndefined();
  });
});
