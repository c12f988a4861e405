// When a server is taken to have no WAIT, which turns confirmation off.
import { Connection } from '../../packages/core/src/transport/connection';
import { WaitSupport } from '../../packages/core/src/transport/wait-support';
import { FakeClock } from '../support/fake-clock';

const never = () => new Promise(() => {});
const ON_WAIT = {
  answer: async () => 0,
  hangUp: ({ events }) => (events.onClose(new Error('closed')), never()),
  closeIt: ({ connection }) => (connection.close(), never()),
  silence: ({ onSilence }) => (onSilence(), never()),
};

/** Probes one new connection for each reaction to WAIT. */
async function isMissingAfter(...reactions) {
  const clock = new FakeClock();
  const support = new WaitSupport(clock);
  for (const reaction of reactions) {
    let onSilence;
    const timeAnswer = (_, callback) => ((onSilence = callback), { stop() {} });
    const connector = { clock, timeAnswer, openingGraceMs: () => 0, noteOpening() {} };
    const open = async (events) => ({
      send: async ([command]) => (command === 'ping' ? 'PONG' : ON_WAIT[reaction]({ events, connection, onSilence })),
    });
    const connection = new Connection('', open, connector);
    await support.probe(connection).catch(() => {});
  }
  return support.isMissing;
}

test.each([
  ['a proxy hangs up on it three times', ['hangUp', 'hangUp', 'hangUp'], true],
  ['it hangs up only twice', ['hangUp', 'hangUp'], false],
  ['we close the connections ourselves, as in a failover', ['closeIt', 'closeIt', 'closeIt'], false],
  ['the connections go silent', ['silence', 'silence', 'silence'], false],
  ['the connections break, but WAIT has worked before', ['answer', 'hangUp', 'hangUp', 'hangUp'], false],
])('whether WAIT counts as missing when %s', async (_, reactions, isMissing) => {
  expect(await isMissingAfter(...reactions)).toBe(isMissing);
});
