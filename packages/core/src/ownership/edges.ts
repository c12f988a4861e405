// Notes the waits that the order of a function's own promises does not show.
import type { Edge, Frame, Position } from './frame';
import type { PromiseInfo } from './promise-info';

/** `waiter` hangs on a promise of another function, which may have left that work behind. */
export function addEdge(promise: PromiseInfo, waiter: PromiseInfo, waiterStart: Position): void {
  let [frame, from] = [promise.frame, promise.reach];
  for (; frame?.hasEnded; frame = frame.start.frame) from = Math.min(from, frame.start.serial);
  // A waiter that the same function started earlier adds nothing: if that is awaited, so is all later work.
  if (!frame || (waiterStart.frame === frame && waiterStart.serial <= from)) return;
  addUntilSettled(promise, frame, { from, waiter, kind: 'continuation' });
}

/**
 * Nothing shows which promise a turn of `for await` hangs on, or which work fills a stream. So whoever waits for one
 * waits for all the work, or all the streams' work, of the function that made it and of that one's callers.
 */
export function addBlindEdges(waiter: PromiseInfo): void {
  const edge: Edge = { from: 0, waiter, kind: waiter.role === 'for await' ? 'for await' : 'stream' };
  for (let { frame } = waiter; frame; frame = frame.start.frame) {
    addUntilSettled(waiter, frame, edge);
    if (edge.kind === 'for await') frame.work.renewPatience();
  }
}

/** `waiter` adopts one of Bluebird's promises or the like, which a caller may have passed down. */
export function addWrapperEdges(waiter: PromiseInfo | undefined): void {
  if (!waiter || waiter.isSettled) return;
  for (let { frame } = waiter; frame; frame = frame.start.frame) {
    const from = frame.hasOpenWork ? frame.work.wrappedFrom : undefined;
    if (from !== undefined) addUntilSettled(waiter, frame, { from, waiter, kind: 'continuation' });
  }
}

function addUntilSettled(promise: PromiseInfo, frame: Frame, edge: Edge): void {
  frame.addEdge(edge);
  (promise.edges ??= []).push([frame, edge]);
}
