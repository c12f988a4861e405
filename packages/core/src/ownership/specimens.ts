import { Attempt, Claim } from './claim';
import { Frame, NOWHERE } from './frame';
import { handoverOf } from './promise-info';
import { Step } from './step';
import { Trace } from './trace';

/** One of each thing that the hooks make, for `keepDummies`. Real ones could keep the application's results in memory. */
export function makeSpecimens(): object[] {
  const frame = new Frame(NOWHERE);
  frame.receive(new Claim(new Attempt('', {})), false);
  const promise = (async () => {})();
  handoverOf(promise);
  return [frame.work, new Step(frame), new Trace(frame, 0, undefined), promise];
}
