// A stream reads ahead by calls that nobody awaits. They count as awaited while their function waits for a stream.
//
// The stack shows a stream's continuations for sure, but is read only once a task is known to use one. So the first
// such call is merely suspected, from the stream's promise that follows it, and is checked if it asks for a lock.
import type { Frame } from './frame';
import { isAwaitedOutsideStreams } from './stack';

/** Any later call of this task may start a stream's work. */
export function noteStream(user: Frame): void {
  for (let frame: Frame | undefined = user; frame && !frame.readsStream; frame = frame.start.frame)
    frame.readsStream = true;
}

/** Work that was only suspected of being a stream's is not, if the engine's own chain of awaits gets past it. */
export function clearSuspects(running: Frame): void {
  const callers: Frame[] = [];
  for (let frame: Frame | undefined = running; frame; frame = frame.start.frame) callers.push(frame);
  const depth = callers.findLastIndex((frame) => frame.stream === 'perhaps');
  if (depth < 0 || !isAwaitedOutsideStreams(depth)) return;
  for (const frame of callers) if (frame.stream === 'perhaps') frame.stream = undefined;
}
