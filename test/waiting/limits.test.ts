import { within } from '../../packages/core/src/waiting/limits';
import { FakeClock, settle, track } from '../support/fake-clock';

// A rejection that nothing handles ends the process.
test.each([
  ['its signal has aborted', { waitMs: Infinity, signal: AbortSignal.abort('stop') }, 'rejected'],
  ['it has no time', { waitMs: 0 }, 'resolved'],
])('a wait that ends at once because %s still handles a failure of its work', async (_, options, state) => {
  const work = new Promise(() => {});
  const then = jest.spyOn(work, 'then');
  const waiting = track(within(new FakeClock(), options, work));
  await settle();
  expect([waiting.state, then.mock.calls]).toEqual([state, [[expect.any(Function), expect.any(Function)]]]);
});
