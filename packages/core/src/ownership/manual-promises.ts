// No hook shows what will settle a promise that is settled by hand. So such a promise is taken to wait for what the
// call that made it has started, at once or from its callbacks.
import { getOrCreate } from '../base/maps';
import type { CallStack } from './call-stack';
import { type Absorber, type Frame, ManualPromise, type Work } from './frame';
import { PendingSet } from './pending-set';
import { fileOf, LIBRARY, positionOf, type Site } from './stack';

/** The key in {@link Frame.calls} of the promises that a frame's own function has made. */
const OWN = 0;

/** What people call their own `Promise.withResolvers`. */
const DEFERRED = /^(create|make|p)?defer(red)?(promise)?\d*$|withResolvers/i;

/** What TypeScript and esbuild call the helper that makes the promise of a compiled async function. */
const COMPILED = /\b__(awaiter|async)\d*$/;

const newSet = () => new PendingSet<Work>();

/** Notes a promise that `new Promise` or `withResolvers` is making, at the top of `stack`. */
export function addManualPromise(promise: Work, stack: CallStack): void {
  const { path } = promise;
  const frame = promise.frame as Frame;
  const maker = (stack.sites.at(-2) ?? stack.sites[0]) as Site;
  const manual = (promise.manual = new ManualPromise(fileOf(maker) ?? '', positionOf(maker)));
  manual.isTurn = stack.isInStream;

  const makerName = maker.getFunctionName() ?? '';
  if (COMPILED.test(makerName)) return;
  const isOfHelper = DEFERRED.test(makerName);
  manual.isDeferred = isOfHelper || !stack.sites.at(-1)?.isConstructor();
  if (stack.depthInFrame <= (isOfHelper ? 2 : 1)) addToCall(frame, OWN, promise);
  else if (stack.isInLibraryCall) addToCall(frame, (manual.scope = path.at(-1) ?? OWN), promise);
  else {
    addToCall(frame, (manual.scope = path.at(-2) as number), promise);
    // A bare promise is often made by a helper or a constructor, for the function that calls those.
    let callers = 1;
    while (stack.sites.at(-2 - callers)?.isConstructor()) callers++;
    const wider = path[Math.max(0, path.length - 2 - callers)] as number;
    if (wider !== manual.scope) addToCall(frame, wider, promise);
  }

  if (frame.kind === 'async') getOrCreate(frame.queues, frame.line, newSet).add(promise);
  const queue = frame.queues.get(manual.line);
  manual.queue = queue && !queue.isEmpty ? queue : new PendingSet(promise.serial);
  manual.queue.add(promise);
  frame.queues.set(manual.line, manual.queue);
}

/** Notes the promise of one turn of an async generator. */
export function addGeneratorTurn(promise: Work): Work {
  promise.manual = new ManualPromise(undefined, 0);
  promise.manual.isTurn = true;
  addToCall(promise.frame as Frame, (promise.manual.scope = promise.path.at(-1) ?? OWN), promise);
  return promise;
}

/** Notes a promise that stands for work which `absorber` has taken in, with nothing to show for which. */
export function addAbsorbingPromise(promise: Work, frame: Frame, absorber: Absorber): void {
  getOrCreate(frame.queues, absorber, newSet).add(promise);
}

function addToCall(frame: Frame, call: number, promise: Work): void {
  getOrCreate((frame.calls ??= new Map()), call, newSet).add(promise);
}

/** The manual promises that are taken to wait for `work`. `seen` gets each thing whose change could add one. */
export function* presumedWaiters(work: Work, seen?: Set<object>): Generator<Work> {
  const timerSerial = work.timer ? work.serial : (work.frame?.timerSerial ?? 0);
  // The file of the functions that have left `work` behind, if any have.
  let leftIn: string | undefined;
  for (let start = work, { frame } = work; frame; start = frame.start, frame = start.frame) {
    leftIn = commonFile(leftIn, start.leftIn);
    if (start.takenBy && leftIn === undefined) yield* absorbingPromises(frame, start.takenBy, seen);
    yield* promisesOfCall(start, leftIn, timerSerial, seen);
    const { promise } = frame;
    if (frame.kind === 'executor' && promise && (leftIn ?? frame.file) === frame.file) {
      if (!promise.isSettled) return yield promise;
      // A queue starts each job from the end of another, whose own promise has settled by then.
      if (start !== work || isWorkerLoop(work)) yield* nextInQueue(promise.manual?.queue, promise, work);
    }
    const file = leftBehindBy(frame);
    if (file !== undefined && frame.isUnderWay) return void seen?.add(frame).add(promise ?? frame);
    leftIn = commonFile(leftIn, file);
    if (frame.kind === 'async' && !frame.isUnderWay) yield* queuedCalls(frame, start, leftIn);
  }
}

/**
 * What a library's functions leave behind is its way of waiting, as in p-map. What the application's leave is not. In a
 * bundle the two look alike, so the latter counts for a promise of the same file, once the function has ended.
 */
export function leftBehindBy({ returnsPromise, file }: Frame): string | undefined {
  return returnsPromise && file !== LIBRARY ? file : undefined;
}

export function commonFile(a: string | undefined, b: string | undefined): string | undefined {
  return a === undefined || b === undefined || a === b ? (a ?? b) : 'several files';
}

function* promisesOfCall(
  work: Work,
  leftIn: string | undefined,
  timerSerial: number,
  seen?: Set<object>,
): Generator<Work> {
  for (const call of [...work.path, OWN]) {
    const promises = work.frame?.calls?.get(call);
    if (promises) seen?.add(promises);
    for (const promise of promises ?? []) {
      const { file, isBare, scope } = promise.manual as ManualPromise;
      if (promise.serial >= work.serial && (call === OWN || !mayPrecede(work, promise, timerSerial))) continue;
      const isInScope = call === OWN ? isBare && promise.stepSerial === work.stepSerial : isBare || call === scope;
      if (isInScope && (leftIn ?? file) === file) yield promise;
    }
  }
}

/** A loader sets its timer before it makes its promise. But a function that was called first is no part of that promise. */
function mayPrecede(work: Work, { manual }: Work, timerSerial: number): boolean {
  if (work.timer || manual?.isTurn) return true;
  if (work.isContinuation) return timerSerial > work.serial || manual?.file === LIBRARY;
  // A queue's inner workings go on from one of its jobs to the next.
  return work.manual !== undefined && (manual?.queue?.since ?? Infinity) < work.serial;
}

/** Another kind of queue is an async function that returns a bare promise while it is busy, and hands over as it ends. */
function* queuedCalls(ended: Frame, work: Work, leftIn: string | undefined): Generator<Work> {
  if (work.stepSerial === ended.start.stepSerial || (leftIn ?? ended.file) !== ended.file) return;
  for (const promise of nextInQueue(ended.queues.get(ended.line), ended.start, work)) {
    const { awaits, start } = promise.frame as Frame;
    if (promise.manual?.isBare && !awaits && start.stepSerial === promise.stepSerial) yield promise;
  }
}

/** A function that has gone on to another job. One whose result is used is itself the job, and has lost to a timeout. */
function isWorkerLoop({ body, dependents, stepSerial }: Work): boolean {
  return (body?.awaits?.stepSerial ?? 0) > stepSerial && [...dependents].length === 0;
}

/** The promise that follows `previous`, if it was made before `job` began. */
function nextInQueue(queue: PendingSet<Work> | undefined, previous: Work, job: Work): Work[] {
  const { serial } = (isWorkerLoop(job) && job.body?.awaits) || job;
  for (const next of queue ?? []) if (next.serial > previous.serial) return next.serial < serial ? [next] : [];
  return [];
}

/** Those that the function which has called the library, or one of its callees, has got from it. */
function* absorbingPromises(caller: Frame, absorber: Absorber, seen: Set<object> | undefined): Generator<Work> {
  const promises = getOrCreate(caller.queues, absorber, newSet);
  seen?.add(promises);
  let owner = caller;
  while (owner.start.frame && (owner.hasEnded || owner.file === LIBRARY)) owner = owner.start.frame;
  for (const promise of promises) {
    let { frame } = promise;
    while (frame && frame !== owner) frame = frame.start.frame;
    if (frame) yield promise;
  }
}
