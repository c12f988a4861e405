// The fault run's checker, on small histories written out in full. A checker that cannot fail proves nothing.
import { check } from '../chaos/check';
import { History } from '../chaos/history';
import { Store } from '../chaos/store';

function brokenBy(parts) {
  const verdicts = check(Object.assign(new History(), parts));
  return verdicts.filter(({ violations }) => violations.length > 0).map(({ title }) => title);
}

const hold = (from, until, facts = {}) => ({ workload: 'plain', names: ['a'], from, until, ...facts });
const reader = (from, until) => hold(from, until, { isShared: true });
const permit = (from, until, permits) => hold(from, until, { permits, capacity: 3 });
const fenced = (from, token) => hold(from, from + 1, { workload: 'fenced', token });
const fair = (askedAt, queuedAt, from) => hold(from, from + 1, { workload: 'fair', askedAt, queuedAt });
const call = (from, until?, value?) => ({ from, until, value });
const error = (code, message = '') => ({ errors: [{ code, message }] });

const latchOfTwo = (parts) => ({
  latches: [{ name: 'a', count: 2, wasSet: true, countDowns: [], readings: [], openings: [], ...parts }],
});

/** Two writers read the same version, and then both write. */
function raceInStore(firstToken, secondToken) {
  const store = new Store();
  const versions = [store.read('a', firstToken), store.read('a', secondToken)];
  store.write('a', secondToken, versions[1], 2);
  store.write('a', firstToken, versions[0], 1);
  return { sets: store.contents() };
}

const BREACHES = {
  'no two valid holds overlap, but for readers': {
    'two holders': { holds: [hold(5, 9), hold(0, 6)] },
    'a hold that outlasts a reader in between': { holds: [reader(0, 9), reader(1, 2), hold(3, 4)] },
    'a reader during a write': { holds: [hold(0, 9), reader(1, 2)] },
    'one member of a multi-lock': { holds: [hold(0, 9, { names: ['b', 'a'] }), hold(1, 1)] },
  },
  'the semaphore stays within its permits': {
    'one permit too many': { holds: [permit(0, 9, 1), permit(1, 9, 1), permit(2, 3, 2)] },
  },
  'tokens only rise': {
    'a lower token': { holds: [fenced(0, 7), fenced(5, 6)] },
    'the same token': { holds: [fenced(0, 7), fenced(5, 7)] },
    'no token': { holds: [fenced(0, 7), fenced(5, undefined)] },
  },
  'the fenced workload loses nothing': { 'two writers with one token': raceInStore(7, 7) },
  'the fair lock serves in order': { 'a later caller served first': { holds: [fair(0, 1, 9), fair(2, 3, 5)] } },
  're-entry is counted, or refused': { 'a wrong hold count': { reentries: [{ expected: 2, seen: 3 }] } },
  'no latch opens early': {
    'before the last countDown began': latchOfTwo({ countDowns: [call(1, 2), call(5, 6)], openings: [call(0, 4)] }),
  },
  'each countDown counts once': {
    'counted twice': latchOfTwo({ countDowns: [call(1, 2)], readings: [call(3, 4, 0)] }),
    'not counted': latchOfTwo({ countDowns: [call(1, 2)], readings: [call(3, 4, 2)] }),
    'a resent trySetCount that met itself': latchOfTwo({ wasSet: false }),
  },
  'only expected errors are seen': {
    'another code': error('LOCK_NOT_HELD'),
    'a script that failed': error('REDIS_UNAVAILABLE', 'Redis refused the command (ERR …)'),
    'a valid hold that left Redis': error('LOCK_LOST', 'it was deleted in Redis or taken over'),
  },
  'no worker crashes or rejects unhandled': { 'a crash': { crashes: ['ended with code 1'] } },
  'everyone makes progress once faults stop': { 'a stall': { stalls: ['completed no turn'] } },
  'no key, channel or timer is left': { 'a key': { leftovers: ['key a'] } },
};

const HARMLESS = {
  'holds in turn, or on other names': { holds: [hold(0, 2), hold(3, 5), hold(1, 4, { names: ['b'] })] },
  'readers together': { holds: [reader(0, 5), reader(1, 6), hold(7, 8)] },
  'permits that were given back': { holds: [permit(0, 9, 1), permit(1, 2, 2), permit(3, 4, 2)] },
  'rising tokens, reported out of order': { holds: [fenced(5, 8), fenced(0, 7)] },
  'a stale writer that the fence refuses': raceInStore(7, 8),
  'an update lost without a fence': raceInStore(null, null),
  'callers whose requests crossed': { holds: [fair(0, 3, 9), fair(2, 4, 5)] },
  'a place lost in a fault': { holds: [fair(0, 1, 9), fair(2, 3, 5)], faults: [{ from: 1 }], calmFrom: 4 },
  'a failed countDown that may have counted': latchOfTwo({
    countDowns: [call(1, 2), call(3)],
    readings: [call(4, 5, 1), call(6, 7, 0)],
    openings: [call(0, 8), call(0)],
  }),
  'a lost lock': error('LOCK_LOST', 'its lease ran out'),
};

describe.each(Object.entries(BREACHES))('%s', (title, histories) => {
  test.each(Object.entries(histories))('is broken by %s', (_, parts) => {
    expect(brokenBy(parts)).toEqual([title]);
  });
});

test.each(Object.entries(HARMLESS))('nothing is broken by %s', (_, parts) => {
  expect(brokenBy(parts)).toEqual([]);
});

test('every invariant is shown to fail', () => {
  expect(check(new History()).map(({ title }) => title)).toEqual(Object.keys(BREACHES));
});
