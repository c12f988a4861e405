// Which of the queue's offers an acquisition takes for a grant.
import { RedisAcquisition } from '../../packages/core/src/store/acquisition';
import { FakeClock } from '../support/fake-clock';
import { lockRef } from '../support/fake-store';

const TICKET = 7;

let clock, host, acquisition, offers, operation;

beforeEach(() => {
  clock = new FakeClock();
  offers = [];
  host = {
    clock,
    placed: new Map(),
    transport: { start: (sent) => ((operation = sent), {}), grantsStandAlone: () => true },
    doubtedAt: () => -Infinity,
    newHolderId: () => 'holder',
    inboxOf: () => 'inbox',
  };
  acquisition = new RedisAcquisition(host, lockRef(), { leaseMs: 30_000, mayStartShort: true });
  ask();
});

const ask = (inheritedTicket = 0) =>
  acquisition.attempt({}, { isListening: true, inheritedTicket, onOffer: (offer) => offers.push(offer) });
const answerBusy = (ticket, delivery = {}) =>
  operation.decode(['busy', 100, ticket, 0], { sentAt: 0, wasResent: false, ...delivery });

test('an offer is a short lease that counts from when the last answered attempt was sent', () => {
  answerBusy(TICKET, { sentAt: 10 });
  clock.block(500);
  acquisition.onOffer(TICKET);
  expect([offers, host.placed.size]).toMatchObject([[{ status: 'granted', sentAt: 10, leaseMs: 2000 }], 0]);
});

test('an offer for another ticket is ignored', () => {
  answerBusy(TICKET);
  acquisition.onOffer(TICKET - 1);
  expect(offers).toEqual([]);
});

test.each([
  [TICKET, 'granted'],
  [TICKET + 1, 'busy'],
])('an offer during an attempt waits for the answer, whose ticket %d makes it %s', (ticket, status) => {
  answerBusy(TICKET);
  ask();
  acquisition.onOffer(TICKET);
  expect([answerBusy(ticket).status, offers]).toEqual([status, []]);
});

test.each([
  ['half of its lease may be gone', () => clock.block(1000)],
  ['the server has been in doubt since', () => (host.doubtedAt = () => 1)],
])('an offer must be confirmed if %s', (_, meanwhile) => {
  answerBusy(TICKET);
  meanwhile();
  acquisition.onOffer(TICKET);
  expect(offers).toEqual([{ status: 'reserved' }]);
});

test('an offer for an inherited ticket must always be confirmed, since an unseen resend gets that ticket again', () => {
  acquisition = new RedisAcquisition(host, lockRef(), { leaseMs: 30_000, mayStartShort: true });
  for (let poll = 0; poll < 2; poll++) {
    ask(TICKET);
    answerBusy(TICKET);
    acquisition.onOffer(TICKET);
  }
  expect(offers).toEqual([{ status: 'reserved' }, { status: 'reserved' }]);
});
