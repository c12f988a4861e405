// Ways to show that a waiter is woken, or is not starved, without timing it.
import { eventually, staysPending } from '../../test/support/stage';

/** Shorter timers are part of a hand-off. Polls fall on a shared beat, so the next may be only 100 ms away. */
const LONG_TIMER_MS = 90;
const GUEST_TURNS = 3;

function stopLongTimers(scope) {
  if (jest.isMockFunction(setTimeout)) return;
  const realSetTimeout = setTimeout;
  const spy = jest
    .spyOn(globalThis, 'setTimeout')
    .mockImplementation((callback, ms, ...args) =>
      ms >= LONG_TIMER_MS ? realSetTimeout(() => {}).unref() : realSetTimeout(callback, ms, ...args),
    );
  scope.onClose(() => spy.mockRestore());
}

/**
 * Starts a wait in Node and resolves with `{ waiting }` once it sleeps. Long timers set from now on never fire, so
 * neither the poll nor the holder's expiry can end that wait: only a message can.
 */
export async function waitForMessage(scope, wait, isListening) {
  stopLongTimers(scope);
  const waiting = wait();
  // A waiter asks again once it has subscribed. One long pause could pass in a stall, before it has done so.
  for (let round = 0; round < 4; round++) {
    await eventually(isListening);
    expect(await staysPending(waiting, 20)).toBe(true);
  }
  return { waiting };
}

/**
 * Repeats each of `hotTurns` without a pause, until `guestTurn` has run a few times. The hot side gets the lock back
 * after each of those, so the guest must win every one anew.
 */
export async function takeTurnsAmong(hotTurns, guestTurn) {
  const turns = { hot: 0, guest: 0 };
  let isOver = false;
  const keepHot = async (turn) => {
    for (; !isOver; turns.hot++) await turn();
  };
  const visit = async () => {
    for (; turns.guest < GUEST_TURNS; turns.guest++) {
      const before = turns.hot;
      await eventually(() => turns.hot > before + 1);
      await guestTurn();
    }
  };
  const [heat, visits] = [Promise.all(hotTurns.map(keepHot)), visit()];
  const isStarved = await staysPending(Promise.race([heat, visits]), 20_000);
  isOver = true;
  if (isStarved) throw new Error(`Starved: ${turns.guest} turns to the others' ${turns.hot}`);
  await Promise.all([heat, visits]);
}
