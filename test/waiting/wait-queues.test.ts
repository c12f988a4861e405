// The acquire loop, on a fake clock and a store whose answers the test gives.
import { WaitQueues } from '../../packages/core/src/waiting/wait-queues';
import { promised } from '../../packages/core/src/base/receiver';
import { Waiter } from '../../packages/core/src/waiting/waiter';
import { noWait, Shortfall, shortfallError, silenceError } from '../../packages/core/src/transport/failures';
import { FakeClock, openCall, settle, track } from '../support/fake-clock';
import { busy, FakeStore, granted, lockRef } from '../support/fake-store';

const POLL_MS = 1000;
const PENDING = { state: 'pending' };
const TIMED_OUT = { state: 'resolved', value: null };
const entered = (value) => ({ state: 'resolved', value });
const rejected = (error) => ({ state: 'rejected', error });

let clock, store, queues, sliceEndsAt;

beforeEach(() => {
  clock = new FakeClock();
  store = new FakeStore(clock);
  sliceEndsAt = 0;
  queues = new WaitQueues(store, clock, POLL_MS, () => sliceEndsAt - clock.now());
});

/** A grant resolves the wait with `label`. */
function wait(label, { kind = 'lock', name = 'k', accept = () => label, onWaiting, ...options } = {}) {
  const waiter = Object.assign(new Waiter(queues, lockRef(kind, name), { waitMs: Infinity, ...options }), {
    acquire: () => store.acquire(waiter.lock, label),
    accept,
    onWaiting: () => onWaiting?.(waiter),
    canInherit: () => true,
    maySkipQueue: () => true,
  });
  return track(promised((outcome) => queues.wait(waiter, outcome)));
}

const askers = () => store.attempts.map(({ label }) => label).join('');
const times = () => store.attempts.map(({ at }) => at);
const answer = (reply) => store.attempts.at(-1).answer(reply);
const fail = (error) => store.attempts.at(-1).fail(error);
const stayBusy = () => (store.autoAnswer.attempts = () => busy());

test('a call that is aborted by a listener while it takes its grant keeps that grant', async () => {
  const controller = new AbortController();
  const taking = wait('a', { signal: controller.signal, accept: () => (controller.abort(), 'a') });
  await answer(granted());
  expect([taking, store.undone, queues.size]).toEqual([entered('a'), [], 0]);
});

test('a call is not asked for again, nor passed a lease, while it takes its grant', async () => {
  const accept = jest.fn(() => {
    const queue = queues.of(lockRef('lock'));
    queue.wake();
    return queue.pass(granted()) ? 'twice' : 'once';
  });
  const taking = wait('a', { accept });
  stayBusy();
  await answer(granted());
  expect([taking, askers(), accept.mock.calls.length]).toEqual([entered('once'), 'a', 1]);
});

describe('a lock that nobody here has waited for', () => {
  beforeEach(() => void (store.wasWatched = false));

  test('is taken with no queue, subscription or timer if it is free', async () => {
    const queueOf = jest.spyOn(queues, 'queueOf');
    const taking = wait('a');
    await answer(granted());
    expect([taking, queueOf.mock.calls, store.watchers.size, clock.timerCount]).toEqual([entered('a'), [], 0, 0]);
    expect([queues.size, queues.lockCount]).toEqual([0, 0]);
  });

  test('has later calls line up behind the first, while that is still asking', async () => {
    const waits = ['a', 'b'].map((label) => wait(label));
    expect(askers()).toBe('a');
    for (let left = 2; left > 0; left--) await answer(granted());
    expect([waits, askers(), queues.size, queues.lockCount]).toEqual([['a', 'b'].map(entered), 'ab', 0, 0]);
  });

  test('has its first attempt undone at shutdown', async () => {
    const taking = wait('a');
    queues.close();
    await settle();
    expect([taking.error.code, store.undone, queues.size]).toEqual(['CLIENT_CLOSED', ['a'], 0]);
  });
});

describe('order', () => {
  test('only the first waiter asks, and they enter as they came', async () => {
    const waits = ['a', 'b', 'c'].map((label) => wait(label));
    await answer(busy());
    await store.notify();
    await answer(granted());
    expect([askers(), waits]).toEqual(['aab', [entered('a'), PENDING, PENDING]]);
    for (let left = 2; left > 0; left--) await answer(granted());
    expect([askers(), waits]).toEqual(['aabc', ['a', 'b', 'c'].map(entered)]);
    expect([store.undone, store.watchers.size, clock.timerCount]).toEqual([[], 0, 0]);
  });

  test.each([
    ['lock', 'adbc'],
    ['fair', 'abcd'],
  ])('a waiter of a %s that is moved forward makes the order %s', async (kind, expected) => {
    const [order, controls] = [[], {}];
    stayBusy();
    for (const label of 'abcd')
      wait(label, { kind, onWaiting: (control) => void (controls[label] = control), accept: () => order.push(label) });
    await settle();
    controls.d.moveForward();
    store.autoAnswer.attempts = () => granted();
    await clock.advance(5 * POLL_MS);
    expect(order.join('')).toBe(expected);
  });

  test('a call that will not wait gets an answer of its own', async () => {
    wait('a');
    await answer(busy());
    const trying = wait('b', { waitMs: 0 });
    await answer(granted());
    expect([askers(), trying]).toEqual(['ab', entered('b')]);
  });

  test('each waiter of a fair lock asks for its own place', () => {
    for (const label of 'abc') wait(label, { kind: 'fair' });
    expect(askers()).toBe('abc');
  });

  test('when the first gets in with no offer, more and more of those behind it ask', async () => {
    stayBusy();
    const waits = 'abcdefgh'.split('').map((label) => wait(label, { kind: 'latch' }));
    await settle();
    store.attempts.length = 0;
    store.autoAnswer.attempts = () => undefined;
    await store.notify();
    const rounds = [];
    while (store.attempts.length > 0) {
      rounds.push(askers());
      for (const attempt of store.attempts.splice(0)) await attempt.answer(granted());
    }
    expect([rounds, waits.at(-1)]).toEqual([['a', 'b', 'cd', 'efgh'], entered('h')]);
  });

  test('only the first keeps the places alive, and all ask again if its place was lost', async () => {
    stayBusy();
    for (const label of 'abc') wait(label, { kind: 'fair' });
    await clock.advance(2 * POLL_MS);
    expect(askers()).toBe('abcaa');
    store.autoAnswer.attempts = () => busy(Infinity, 2);
    await clock.advance(POLL_MS);
    expect(askers()).toBe('abcaaabc');
  });

  test('the next takes over the ticket of a waiter that gives up, but not of one that gets in', async () => {
    wait('a', { waitMs: 10 });
    for (const label of 'bc') wait(label);
    await answer(busy(Infinity, 7));
    await clock.advance(10);
    await answer(granted());
    expect(store.attempts.map(({ candidate }) => candidate.inheritedTicket)).toEqual([0, 7, 0]);
  });

  test('an offer lets its waiter in at once if it is a grant, and otherwise after an attempt', async () => {
    stayBusy();
    const waits = ['a', 'b'].map((label) => wait(label, { kind: 'semaphore' }));
    await settle();
    store.attempts[0].candidate.onOffer(granted());
    store.attempts[1].candidate.onOffer({ status: 'reserved' });
    await settle();
    expect([askers(), waits]).toEqual(['abb', [entered('a'), PENDING]]);
  });

  test('a grant that is of no use is asked for again', async () => {
    const results = [undefined, 'fresh'];
    const waiting = wait('a', { accept: () => results.shift() });
    await answer(granted());
    expect(waiting).toEqual(PENDING);
    await answer(granted());
    expect([askers(), waiting]).toEqual(['aa', entered('fresh')]);
  });

  test('while a task here may pass the lock on, nobody asks', async () => {
    sliceEndsAt = 8;
    const waits = ['a', 'b'].map((label) => wait(label));
    expect(queues.of(lockRef()).pass(granted())).toBe(true);
    await clock.advance(7);
    expect([askers(), waits]).toEqual(['', [entered('a'), PENDING]]);
    await clock.advance(1);
    expect([askers(), queues.of(lockRef()).pass(granted())]).toEqual(['b', false]);
  });

  test('a hand-over releases to the first waiter, whose attempt follows at once', () => {
    sliceEndsAt = 8;
    for (const label of 'ab') wait(label);
    queues.of(lockRef()).handOver(8, lockRef(), 'holder', 30_000, {});
    expect([store.releases, askers()]).toMatchObject([[{ holderId: 'holder', to: 'a' }], 'a']);
  });

  test('there is no hand-over to a waiter that has asked already', () => {
    wait('a');
    expect([queues.of(lockRef()).handOver(8, lockRef(), 'holder', 30_000, {}), store.releases]).toEqual([false, []]);
  });

  test('a release goes after the attempt that puts the next waiter in the queue', () => {
    sliceEndsAt = 8;
    wait('a');
    const send = jest.fn(askers);
    queues.of(lockRef()).release(send);
    expect(send).toHaveReturnedWith('a');
  });
});

describe('a deadline', () => {
  test('ends the wait at waitMs, and not before', async () => {
    const waiting = wait('a', { waitMs: 300 });
    await answer(busy());
    await clock.advanceTo(299);
    expect(waiting).toEqual(PENDING);
    await clock.advanceTo(300);
    expect([waiting, store.undone, store.watchers.size, clock.timerCount]).toEqual([TIMED_OUT, ['a'], 0, 0]);
  });

  test.each([
    ['busy', busy(), TIMED_OUT],
    ['granted', granted(), entered('a')],
  ])('waits for the first answer, which is %s', async (_, reply, outcome) => {
    const waiting = wait('a', { waitMs: 1 });
    await clock.advance(5000);
    expect(waiting).toEqual(PENDING);
    await answer(reply);
    expect(waiting).toEqual(outcome);
  });

  test('does not rely on an answer from before the waiter came', async () => {
    wait('a');
    await answer(busy());
    const late = wait('b', { waitMs: 100 });
    await clock.advance(100);
    expect([askers(), late]).toEqual(['ab', PENDING]);
    await answer(busy());
    expect(late).toEqual(TIMED_OUT);
  });

  test('relies on an answer that the first waiter has had since', async () => {
    stayBusy();
    wait('a');
    const late = wait('b', { waitMs: POLL_MS + 100 });
    await clock.advance(POLL_MS + 100);
    expect([askers(), late]).toEqual(['aa', TIMED_OUT]);
  });

  test('that passes while Redis is silent is an outage, not a busy lock', async () => {
    const waiting = wait('a', { waitMs: 3000 });
    await answer(busy());
    store.silence = silenceError('k', 2000, undefined);
    await clock.advance(3000);
    expect(waiting).toEqual(rejected(store.silence));
  });
});

describe('an abort', () => {
  test('ends a sleeping waiter at once, and leaves nothing running', async () => {
    const controller = new AbortController();
    const waiting = wait('a', { signal: controller.signal, waitMs: 5000 });
    await answer(busy());
    controller.abort('enough');
    await settle();
    expect([waiting, store.watchers.size, clock.timerCount]).toEqual([rejected('enough'), 0, 0]);
  });

  test('in mid-attempt undoes it, takes no late grant, and lets the next waiter ask', async () => {
    const [controller, accept] = [new AbortController(), jest.fn()];
    const [first, second] = [wait('a', { signal: controller.signal, accept }), wait('b')];
    controller.abort('enough');
    await settle();
    expect([first, store.undone]).toEqual([rejected('enough'), ['a']]);
    await store.attempts[0].answer(granted());
    expect([accept.mock.calls, askers(), second]).toEqual([[], 'ab', PENDING]);
  });

  test('after the grant undoes nothing', async () => {
    const controller = new AbortController();
    const waiting = wait('a', { signal: controller.signal });
    await answer(granted());
    controller.abort();
    expect([waiting, store.undone]).toEqual([entered('a'), []]);
  });
});

describe('a sleeping queue asks again', () => {
  test('at once on a message', async () => {
    wait('a');
    await answer(busy());
    await store.notify();
    expect(times()).toEqual([0, 0]);
  });

  test('once for each poll, however many wait', async () => {
    stayBusy();
    await clock.advanceTo(250);
    for (let count = 0; count < 100; count++) wait('a');
    await clock.advanceTo(3500);
    expect(times()).toEqual([250, 1000, 2000, 3000]);
  });

  test('by a back-off from 20 up to 400 ms, while it gets no messages', async () => {
    stayBusy();
    store.isSubscribed = false;
    wait('a');
    await clock.advance(3000);
    for (const [index, mostMs] of [20, 40, 80, 160, 320, 400, 400, 400].entries()) {
      const pauseMs = times()[index + 1] - times()[index];
      expect(pauseMs).toBeGreaterThanOrEqual(mostMs / 2);
      expect(pauseMs).toBeLessThanOrEqual(mostMs);
    }
  });

  test('sooner when the queue has moved, while it gets no messages', async () => {
    store.isSubscribed = false;
    store.autoAnswer.attempts = () => busy(Infinity, 1, clock.now() < 2000 ? 1 : 0);
    wait('a');
    await clock.advance(3000);
    const [moved, next] = times().filter((time) => time >= 2000);
    expect(next - moved).toBeLessThanOrEqual(20);
  });

  test('with a place, if its first attempt had none', async () => {
    store.wasWatched = false;
    stayBusy();
    wait('a');
    await settle();
    expect(store.attempts.map(({ candidate }) => candidate?.isListening)).toEqual([undefined, true]);
  });

  test("just after the holder's lease ends", async () => {
    wait('a');
    await answer(busy(300));
    await clock.advance(POLL_MS);
    expect(times()).toEqual([0, 301]);
  });

  test('once for all the messages that came during a round, when that has its answer', async () => {
    wait('a');
    await answer(busy());
    for (let message = 0; message < 4; message++) await store.notify();
    expect(askers()).toBe('aa');
    await answer(busy());
    expect(askers()).toBe('aaa');
    await answer(busy());
    expect(askers()).toBe('aaa');
  });
});

describe('a failure', () => {
  const shortfall = shortfallError('k', new Shortfall('0 of 1 replicas confirmed it'));

  test('for want of replicas is undone and tried again', async () => {
    const waiting = wait('a');
    await fail(shortfall);
    expect([waiting, store.undone]).toEqual([PENDING, ['a']]);
    await clock.advance(100);
    await answer(granted());
    expect([times(), waiting]).toEqual([[0, 51], entered('a')]);
  });

  test.each([0, 30])('for want of replicas is reported in place of a timeout, with waitMs %d', async (waitMs) => {
    const waiting = wait('a', { waitMs });
    await fail(shortfall);
    await clock.advance(waitMs);
    expect(waiting).toEqual(rejected(shortfall));
  });

  test('for want of replicas is forgotten once the lock is plainly busy', async () => {
    const waiting = wait('a', { waitMs: 500 });
    await fail(shortfall);
    stayBusy();
    await clock.advance(500);
    expect(waiting).toEqual(TIMED_OUT);
  });

  test('for want of replicas is forgotten when any waiter finds the lock busy, though the first has no answer', async () => {
    const first = wait('a', { kind: 'fair', waitMs: 500 });
    await fail(shortfall);
    await clock.advance(100);
    wait('b', { kind: 'fair' });
    await store.attempts.at(-1).answer(busy());
    await clock.advance(400);
    expect(first).toEqual(TIMED_OUT);
  });

  test('for want of replicas is reported though an attempt has overtaken the undo, and found the lock busy', async () => {
    const undo = openCall({});
    store.undoing = undo.result;
    const waiting = wait('a', { waitMs: 500 });
    await fail(shortfall);
    await clock.advance(100);
    await undo.answer();
    await answer(busy());
    await clock.advance(400);
    expect(waiting).toEqual(rejected(shortfall));
  });

  test('for want of replicas is forgotten, though only tries are asking and they overlap', async () => {
    const waits = ['a', 'b'].map((label) => wait(label, { waitMs: 0 }));
    await store.attempts[0].fail(shortfall);
    waits.push(wait('c', { waitMs: 0 }));
    for (const attempt of store.attempts.slice(1)) await attempt.answer(busy());
    expect(waits).toEqual([rejected(shortfall), rejected(shortfall), TIMED_OUT]);
  });

  test.each([
    ['that is a refusal', new Error('NOPERM')],
    ['of a server that can never confirm', shortfallError('k', noWait())],
  ])('%s ends only the waiter that asked', async (_, error) => {
    const waits = [wait('a'), wait('b')];
    await fail(error);
    expect([waits, askers(), store.undone]).toEqual([[rejected(error), PENDING], 'ab', ['a']]);
  });

  test('that is an outage ends the whole queue, with no further attempt', async () => {
    const outage = silenceError('k', 10_000, undefined);
    const waits = ['a', 'b', 'c'].map((label) => wait(label));
    await fail(outage);
    expect([waits, askers()]).toEqual([waits.map(() => rejected(outage)), 'a']);
  });
});

test('a waiter goes on polling if the poll before it fell due while another was asking', async () => {
  const controller = new AbortController();
  wait('a', { kind: 'fair', signal: controller.signal });
  for (const label of 'bc') wait(label, { kind: 'fair' });
  const [a, b, c] = store.attempts;
  for (const attempt of [a, c]) await attempt.answer(busy());
  controller.abort();
  await clock.advanceTo(POLL_MS);
  await b.answer(granted());
  await clock.advance(2 * POLL_MS);
  expect(askers()).toBe('abcc');
});

test('closing ends every wait', async () => {
  stayBusy();
  const waits = [wait('a'), wait('b'), wait('c', { kind: 'fair' })];
  await settle();
  queues.close();
  await settle();
  expect(waits.map(({ error }) => error?.code)).toEqual(waits.map(() => 'CLIENT_CLOSED'));
  expect([store.watchers.size, clock.timerCount]).toEqual([0, 0]);
});

test('a client that waits for very many names polls each less often', async () => {
  for (let name = 0; name < 40_000; name++) {
    const waiter = new Waiter(queues, lockRef('lock', `${name}`), { waitMs: Infinity });
    queues.wait(Object.assign(waiter, { acquire: () => ({ attempt() {} }) }));
  }
  stayBusy();
  wait('a');
  await clock.advanceTo(5000);
  expect(times()).toEqual([0, 2001, 4002]);
});
