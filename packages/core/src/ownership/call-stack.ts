// Gives each thing that a step starts to the function that has started it.
import { arrayOf, EMPTY } from '../base/maps';
import { Frame, type FrameKind, Work } from './frame';
import {
  fileOf,
  isCompiledResumption,
  isResumption,
  isSameFunction,
  LIBRARY,
  positionOf,
  rootOf,
  type Site,
  type Sites,
} from './stack';

const STREAM_FILE = /internal[\\/](web)?streams[\\/]|^ext:deno_web\/\w*streams/;
const WEB_STREAM_FILE = /webstreams|deno_web/;

/** How many of a compiler's helpers lie between an executor or a callback and the generator that it resumes. */
const MOST_DRIVER_DEPTH = 3;

/** A function that has begun in this step, and where it is on the stack. */
class Running {
  /** The site's file, and where in that the function was when it was last seen. */
  readonly fileName: string | null | undefined;
  position: number;

  constructor(
    readonly frame: Frame,
    readonly depth: number,
    readonly site: Site,
    /** The call of the same function that was at this depth just before. */
    readonly previous: Running | undefined,
  ) {
    this.fileName = site.getFileName();
    this.position = positionOf(site);
  }
}

/** The functions that are running in one step, as of the latest reading of the stack. */
export class CallStack {
  /** The latest reading. */
  sites: Sites = EMPTY;
  /** Whether the application has called into a library between the innermost frame and the top of `sites`. */
  isInLibraryCall = false;
  /** How many functions are between the two, counting the frame's own. */
  depthInFrame = 0;
  /** Whether that library is the runtime's streams, and whether a web stream is among them. */
  isInStream = false;
  isInWebStream = false;
  /** Whether the step has resumed a generator. */
  hasGenerator = false;
  readonly #running = arrayOf<Running>();
  /** How many of those are thought to be running still. */
  #height = 0;
  #rootDepth = -1;

  constructor(
    protected readonly root: Frame,
    private readonly stepSerial: number,
  ) {}

  /** The innermost frame that could be at an `await`. */
  get awaiter(): Frame {
    return this.#running.findLast(({ frame }) => frame.kind === 'async')?.frame ?? this.root;
  }

  /**
   * Whether claims depend on who has made a continuation, and how. A wrong guess about an async function is put right
   * after the step, when it turns out to have returned a promise. By then a callback has handed its claims on.
   */
  get mustBeSure(): boolean {
    return this.root.kind === 'callback' && this.root.claims !== undefined;
  }

  isRunning(frame: Frame): boolean {
    return this.#running.some((running) => running.frame === frame);
  }

  /** Takes a new reading, and returns the function at its top. */
  update(sites: Sites): Site | undefined {
    if (this.#rootDepth < 0) this.#rootDepth = rootOf(sites);
    // A caller stays where it is while its callee runs. Above one that has moved, the same function is another call.
    const end = Math.min(sites.length, this.#running.at(-1)?.depth ?? 0);
    let moved = this.#rootDepth;
    while (moved < end && positionOf(sites[moved] as Site) === positionOf(this.sites[moved] as Site)) moved++;
    this.sites = sites;
    const left = this.#running.findIndex(
      (running) => running.depth > moved || !isStillAt(running, sites[running.depth]),
    );
    if (left >= 0) this.#running.length = left;
    this.#height = this.#running.length;
    return sites.at(-1);
  }

  /**
   * The frame that is hanging a continuation on `awaited`, if a library's function has made that in this step. Libraries
   * make most promises, and their functions do not pass them around behind their results.
   */
  inferInLibrary(awaited: Work): { frame: Frame; awaiter: Frame } | undefined {
    const running = this.#running;
    let height = this.#height;
    // A function has left the stack once its promise has settled or is being used.
    for (let index = height - 1; index >= 0; index--) {
      const { frame } = running[index] as Running;
      if (frame.promise === awaited && frame.kind === 'async' && !frame.awaits && !frame.hasEnded) return undefined;
      if (frame.promise && (frame.promise === awaited || (frame.promise.isSettled && index === height - 1)))
        height = index;
    }
    const frame = this.#frameAt(height);
    let index = height;
    while (index > 0 && this.#frameAt(index).kind === 'executor') index--;
    const awaiter = this.#frameAt(index);
    const isInside = awaited.serial > Math.max(awaiter.start.serial, this.stepSerial);
    if (!isInside || awaiter.file !== LIBRARY || (frame.file ?? LIBRARY) !== LIBRARY) return undefined;
    // Its caller may be using a promise that it has stored, as in `db.connect(); await db.ready`.
    const mayBeSuspended = awaiter.awaits !== undefined && awaiter.awaits !== awaited;
    if (mayBeSuspended || this.mustBeSure) return undefined;
    this.#height = height;
    return { frame, awaiter };
  }

  /** For code that is known to be `frame`'s with no reading: the functions that it has called have returned. */
  returnTo(frame: Frame): void {
    this.#height = this.#running.findLastIndex((running) => running.frame === frame) + 1;
  }

  /** Whether the top of the stack is where it was when it started `work`. V8 puts an `await` at the call that it awaits. */
  isAtCallOf(work: Work): boolean {
    return work.path[0] === hash(0, positionOf(this.sites.at(-1) as Site));
  }

  /**
   * Whether the function at the top has only just been called. Then the promise that it is making is its own. If not,
   * the runtime is making one for it, as `import()` does.
   */
  isNewCall(top: Site, isFirstOfStep: boolean): boolean {
    const depth = this.sites.length - 1;
    const innermost = this.#running.at(-1);
    if (innermost?.depth !== depth) return depth > this.#rootDepth || (isFirstOfStep && this.root.kind !== 'async');
    const { hasEnded, awaits, file } = innermost.frame;
    // Its `awaits` may be only a guess, so that counts only where another function could be taken for this one.
    const seemsSuspended = awaits !== undefined && file !== LIBRARY && !top.getEnclosingLineNumber;
    return hasEnded || seemsSuspended || positionOf(innermost.site) === positionOf(top);
  }

  /** Work that the top of the stack starts. */
  workAtTop(): Work {
    return this.#workBelow(this.sites.length);
  }

  /** The top of the stack has just been called, and has made the promise that it is going to settle. */
  enterTop(kind: FrameKind): Work {
    const depth = this.sites.length - 1;
    const previous = this.#running.at(-1)?.depth === depth ? this.#running.pop() : undefined;
    const promise = this.#workBelow(depth);
    const frame = this.#enter(kind, promise, depth, previous?.frame.promise?.manual ? undefined : previous);
    frame.promise = promise;
    if (kind === 'async') promise.body = frame;
    // In `then(job)` the callback is this very function, so no other site shows the callback's file.
    if (kind === 'async' && depth === this.#rootDepth) this.root.file ??= frame.file;
    return promise;
  }

  /** Whether `promise` may be only what `Promise.all` or the like has put around a member that is no native promise. */
  mayBeMember(promise: Work | undefined): boolean {
    const innermost = this.#running.at(-1);
    return innermost?.previous?.frame.kind === 'executor' && innermost.frame.promise === promise;
  }

  /**
   * For a frame on whose promise `then` is being called. An async function cannot do that to its own. So if the frame is
   * running, it is a plain function for which the runtime has made a promise, as for `import()` or `fileHandle.close()`.
   */
  dropIfRunning(frame: Frame | undefined): void {
    const index = this.#running.findIndex((running) => running.frame === frame);
    if (index < 0) return;
    this.#running.splice(index, 1);
    this.#height = this.#running.length;
  }

  /** The innermost frame was no call of its own. */
  resumePrevious(): void {
    this.#running.push(this.#running.pop()?.previous as Running);
  }

  /** Work that is known to be `frame`'s without a reading. */
  workIn(frame: Frame, path?: readonly number[]): Work {
    const work = new Work(frame, this.stepSerial);
    if (path) work.path = path;
    if (frame.kind === 'executor' && frame.promise?.manual) frame.promise.manual.isBare = false;
    return work;
  }

  /** The innermost frame, if only the first `height` of those that have begun in this step are running. */
  #frameAt(height: number): Frame {
    return height === 0 ? this.root : (this.#running[height - 1] as Running).frame;
  }

  /** Walks up from the innermost frame. Only the application's call sites make a path: a library's call is one whole. */
  #workBelow(end: number): Work {
    let frame = this.#running.at(-1)?.frame ?? this.root;
    let path = arrayOf<number>();
    this.isInLibraryCall = this.isInStream = this.isInWebStream = false;
    this.depthInFrame = 0;
    let isInGenerator = false;
    for (let depth = this.#running.at(-1)?.depth ?? this.#rootDepth; depth < end; depth++) {
      const site = this.sites[depth] as Site;
      const file = fileOf(site);
      isInGenerator ||=
        path.length > 0 &&
        (file === undefined
          ? isResumption(site)
          : frame.kind !== 'async' && this.depthInFrame <= MOST_DRIVER_DEPTH && isCompiledResumption(site));
      if (file === undefined) continue;
      // A function of the application's that makes no promise of its own is its caller's code, but for these two.
      if (file !== LIBRARY && path.length > 0 && (isInGenerator || this.isInLibraryCall)) {
        frame = this.#enterCall(isInGenerator ? 'generator' : 'call', this.workIn(frame, path), depth);
        isInGenerator = false;
        path = arrayOf();
        this.depthInFrame = 0;
      }
      if (this.depthInFrame++ === 0) frame.file = file;
      if (path.length === 0 || file !== LIBRARY) path.push(hash(path.at(-1) ?? 0, positionOf(site)));
      this.isInStream =
        file === LIBRARY && (this.isInLibraryCall ? this.isInStream : STREAM_FILE.test(site.getFileName() ?? ''));
      this.isInWebStream = this.isInStream && (this.isInWebStream || WEB_STREAM_FILE.test(site.getFileName() ?? ''));
      this.isInLibraryCall = file === LIBRARY;
    }
    const work = this.workIn(frame, path);
    work.isDirect = this.depthInFrame === 1;
    if (this.isInWebStream) work.takenBy = 'web stream';
    return work;
  }

  #enterCall(kind: FrameKind, start: Work, depth: number): Frame {
    const frame = this.#enter(kind, start, depth);
    // It cannot be suspended, so it will have ended by the time that anybody asks.
    frame.hasEnded = true;
    if (kind !== 'generator') return frame;
    this.hasGenerator = true;
    // A compiled async function is a generator that an executor drives, from its callbacks after the first turn.
    let driver = start.frame;
    while (driver?.kind === 'callback' || driver?.kind === 'call') driver = driver.start.frame;
    frame.promise = driver?.kind === 'executor' ? driver.promise : undefined;
    // All such functions have their promise from one line, which makes them neither a queue nor parts of one call.
    if (frame.promise?.manual) frame.promise.manual.queue = frame.promise.manual.scope = undefined;
    return frame;
  }

  #enter(kind: FrameKind, start: Work, depth: number, previous?: Running): Frame {
    const frame = new Frame(kind, start);
    const site = this.sites[depth] as Site;
    frame.file = fileOf(site);
    const running = new Running(frame, depth, site, previous);
    if (kind === 'async') frame.line = running.position;
    this.#height = this.#running.push(running);
    return frame;
  }
}

/** Most functions are still in the same call, which is quicker to tell. Built-ins have no file or position. */
function isStillAt(running: Running, site: Site | undefined): boolean {
  if (!site) return false;
  const before = running.position;
  running.position = positionOf(site);
  const isInSameCall = running.position === before && running.fileName && running.fileName === site.getFileName();
  return isInSameCall || isSameFunction(running.site, site);
}

/** Odd, so never 0, and small enough for V8 to store unboxed. */
function hash(outer: number, position: number): number {
  return (Math.imul(outer + 2 * position, 0x9e3779b1) & 0x3fffffff) | 1;
}
