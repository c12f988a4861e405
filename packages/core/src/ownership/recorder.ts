// Adds what one step of a hold starts to the graph. It reads the stack for all but what is clear without it.
import { isAwaitSite, noteSite } from './await-sites';
import { CallStack } from './call-stack';
import { followTurn } from './for-await';
import type { Frame, Work } from './frame';
import { addAbsorbingPromise, addGeneratorTurn, addManualPromise } from './manual-promises';
import { fileOf, isResumption, LIBRARY, type Site, type Sites } from './stack';

/** The functions by which Bluebird, zone.js and their like take in a native promise. */
const PROMISE_LIBRARY = /Promise|Thenable/;

/** `last` is the last thing that the step has started, if any. */
export class Recorder extends CallStack {
  /** Whether all that the step's function has started in it comes from one call. */
  hasOneCall = true;
  /** The latest promise that has no job behind it: a driver's for a reply, or a sleep. */
  reply: Work | undefined;
  #firstCall: number | undefined;
  /** The latest continuation that is known to be an `await`. */
  #lastAwait: Work | undefined;
  /** The latest that hangs on a callee's promise, and was taken for the caller's `await` with no reading. */
  #mayBeWrapper: Work | undefined;
  /** The latest on the result of a call that is awaited. If it is not that `await`, the next one is. */
  #atAwaitSite: Work | undefined;

  /** Whether the step's function, or a compiled one that it drives, is surely suspended on its last continuation. */
  get isAtAwait(): boolean {
    const { awaits } = this.root;
    return awaits === this.#lastAwait || awaits === this.#atAwaitSite || this.hasGenerator;
  }

  addPromise(promise: object, last: Work | undefined, sites: Sites): Work {
    const top = this.update(sites);
    let work: Work;
    if (top && fileOf(top) === undefined) work = this.#addBuiltIn(promise, top);
    else work = top && this.isNewCall(top, !last) ? this.enterTop('async') : this.workAtTop();
    const isFirstOfCall = last?.frame !== work.frame || last?.path.at(-1) !== work.path.at(-1);
    if (work.manual?.file === LIBRARY && !work.manual.isTurn && work.frame?.file !== LIBRARY && isFirstOfCall)
      this.reply = work;
    // A query builder makes dozens of promises once it is awaited, and all that it starts counts anyway.
    this.root.isOpaque = !last && this.root.kind === 'executor' && this.root.file === LIBRARY;
    return this.#noteCall(work);
  }

  addCall(sites: Sites): Work {
    this.update(sites);
    return this.#noteCall(this.workAtTop());
  }

  /** A timer always needs a reading. No hook shows that a library's function has returned, or has called the application. */
  addTimer(sites: Sites): Work {
    this.update(sites);
    const timer = this.workAtTop();
    timer.timer = this.isInStream ? 'of a stream' : 'plain';
    return timer;
  }

  addContinuation(awaited: Work | undefined, last: Work | undefined, sites: Sites | undefined): Work | undefined {
    const work = sites ? this.#readContinuation(awaited, sites) : this.#inferContinuation(awaited, last);
    if (!work) return undefined;
    // A function that awaits a thenable first hangs a promise on its own, which says nothing of its caller.
    if (sites && awaited && work.frame !== awaited.body && this.#isLatestResult(awaited, last))
      noteSite(awaited, work === this.#lastAwait && work.frame === awaited.frame && this.isAtCallOf(awaited));
    work.awaited = awaited;
    awaited?.addDependent(work);
    if (!last && awaited && this.root.kind === 'executor') continueIn(awaited, this.root.promise as Work);
    // A library has got this promise from a callback, which therefore need not settle anything by hand.
    for (let from = awaited?.frame; from?.kind === 'call' && !this.isRunning(from); from = from.start.frame)
      from.returnsPromise = true;
    return work;
  }

  #inferContinuation(awaited: Work | undefined, last: Work | undefined): Work | undefined {
    const { root } = this;
    if (root.kind === 'executor' && !last) return this.workIn(root);
    if (!awaited) return undefined;
    if (root.kind === 'async' && awaited === root.promise) return this.#addAwait(root);
    if (awaited === last) {
      // Nothing can hang on an `await`. So that was the promise which `await` first puts around a thenable.
      if (last === this.#lastAwait) return this.#addAwait(last.unwrap().frame as Frame);
      if (last === this.#mayBeWrapper || this.mayBeMember(last)) return undefined;
      // No job is behind these, so it does not matter whether this is `then` or `await`.
      const isIdle = (last.isSettled || last === this.reply || last.isRelease) && !this.mustBeSure;
      if (isIdle && last.frame?.kind === 'async' && !last.frame.hasEnded)
        return last.frame.suspendOn(this.workIn(last.frame, last.isSettled ? last.path : last.path.slice(0, -1)));
    }
    if (this.#isLatestResult(awaited, last) && isAwaitSite(awaited)) {
      const frame = awaited.frame as Frame;
      this.returnTo(frame);
      return (this.#atAwaitSite = this.#mayBeWrapper = frame.suspendOn(this.workIn(frame, awaited.path)));
    }
    const inferred = this.inferInLibrary(awaited);
    const work = inferred?.awaiter.suspendOn(this.#addUnread(inferred.frame, last));
    if (awaited.body) this.#mayBeWrapper = work;
    return work;
  }

  #readContinuation(awaited: Work | undefined, sites: Sites): Work {
    const top = this.update(sites);
    if (top && fileOf(top) !== undefined) {
      const { awaiter } = this;
      if (awaited?.awaited && awaited.awaited === awaiter.promise) awaited.unwrap().frame = awaiter;
      return this.#addAwait(awaiter);
    }
    if (this.mayBeMember(awaited)) this.resumePrevious();
    this.dropIfRunning(awaited?.body);
    const work = this.workAtTop();
    if (this.depthInFrame > 1 && this.sites.slice(-3, -1).some(isOfPromiseLibrary)) work.takenBy ??= 'promise library';
    // A callback has no `await`, and goes on in its last `then`.
    return work.frame === this.root && this.root.kind === 'callback' ? this.root.suspendOn(work) : work;
  }

  /**
   * Whether `promise` is from the latest call that one of the application's functions has made itself, with no helper. A
   * library in between may hang a `then` of its own on it, which matters unless it has no job behind it.
   */
  #isLatestResult(promise: Work, last: Work | undefined): boolean {
    const { frame, isDirect, path } = promise;
    const isOwnCall = isDirect || (promise === this.reply && path.length === 1);
    return isOwnCall && frame?.hasEnded === false && frame.file !== LIBRARY && callIn(frame, last) === promise;
  }

  #addAwait(frame: Frame): Work {
    return (this.#lastAwait = frame.suspendOn(this.workIn(frame)));
  }

  /** It is taken to be part of the same call as the last thing that `frame` has started. */
  #addUnread(frame: Frame, last: Work | undefined): Work {
    const call = callIn(frame, last);
    const work = this.workIn(frame, call?.path);
    work.takenBy = call?.takenBy;
    return work;
  }

  #addBuiltIn(promise: object, builtIn: Site): Work {
    const isTurn = isResumption(builtIn);
    if (isTurn && builtIn.getTypeName() !== 'Async-from-Sync Iterator') return addGeneratorTurn(this.enterTop('async'));
    const work = this.enterTop('executor');
    if (isTurn) followTurn(promise, work);
    else if (builtIn.isConstructor() || builtIn.getFunctionName() === 'withResolvers') {
      addManualPromise(work, this);
      if (this.isInWebStream) addAbsorbingPromise(work, this.root, 'web stream');
    }
    return work;
  }

  #noteCall(work: Work): Work {
    const site = callIn(this.root, work)?.path[0];
    this.hasOneCall &&= site === (this.#firstCall ??= site);
    return work;
  }
}

/** The work of `frame` itself from which `work` comes. */
function callIn(frame: Frame, work: Work | undefined): Work | undefined {
  let call = work;
  while (call?.frame && call.frame !== frame) call = call.frame.start;
  return call;
}

/** A callback at the end of a chain has returned a `then` of its own. Its claims go on there, where `resolve` may be called. */
function continueIn(returned: Work, { body, isChained }: Work): void {
  if (body?.kind === 'callback' && body.claims && !isChained && returned.frame === body && returned.parent)
    body.suspendOn(returned);
}

const isOfPromiseLibrary = (site: Site) =>
  fileOf(site) !== undefined && PROMISE_LIBRARY.test(site.getFunctionName() ?? '');
