// What no hook reports can be read from the stack. That takes microseconds, so it is done only in doubt.

/** Node's own streams, web streams, and the copy in readable-stream. */
const STREAM_FILE = /internal[\\/](web)?streams[\\/]/;
const HOOK_FILES = new Set<unknown>(['node:internal/promise_hooks', 'ext:deno_node/v8.ts']);
const BLUEBIRD_FILE = /[\\/]bluebird[\\/]/;
/** A built-in, the function that has called it, and that one's caller. */
const MAKER_DEPTH = 3;
/** From Node 24 a web stream calls `pull` with no async function of its own, and `pull` may call others before one is. */
const WEB_STREAM_DEPTH = 6;
const WEB_STREAM_PULL = /^readableStream\w*ControllerPull$|CallPullIfNeeded$/;
const MOST_AWAITERS = 100;

/** The code that is making a promise. */
export interface Maker {
  /** It is `then`, `new Promise` or another built-in, and not an async function or its `await`. */
  readonly isBuiltIn: boolean;
  /** The promise is one that is settled by hand. */
  readonly isDeferred: boolean;
  readonly isForAwait: boolean;
  /** It is a stream's code, or that has called it. */
  readonly isOfStream: boolean;
  readonly isBluebird: boolean;
}

export function makerOfPromise(hook: Function): Maker {
  const sites = callersOf(hook, WEB_STREAM_DEPTH);
  const builtIn = sites[0]?.getLineNumber() === null ? sites[0] : undefined;
  const name = builtIn?.getFunctionName();
  return {
    isBuiltIn: builtIn !== undefined,
    isDeferred: builtIn?.isConstructor() === true || name === 'withResolvers',
    isBluebird: BLUEBIRD_FILE.test(sites[1]?.getFileName() ?? ''),
    isForAwait: name === 'fromAsync' || (name === 'next' && builtIn?.getTypeName() === 'Async-from-Sync Iterator'),
    isOfStream:
      sites.slice(0, builtIn ? MAKER_DEPTH : MAKER_DEPTH - 1).some((site) => isInStream(site) && !site.isAsync()) ||
      (!builtIn && sites.some((site) => isInStream(site) && WEB_STREAM_PULL.test(site.getFunctionName() ?? ''))),
  };
}

/** Whether the engine knows at least `count` functions that await the running one, and no stream is among them. */
export function isAwaitedOutsideStreams(count: number): boolean {
  const sites = callersOf(isAwaitedOutsideStreams, MOST_AWAITERS);
  return !sites.some(isInStream) && sites.filter((site) => site.isAsync()).length >= count;
}

function callersOf(callee: Function, depth: number): NodeJS.CallSite[] {
  const prepareStackTrace: unknown = Reflect.get(Error, 'prepareStackTrace');
  const { stackTraceLimit } = Error;
  const probe: { stack?: unknown } = {};
  // Not assignments, which would throw inside a hook if the application has frozen `Error`.
  // Node adds a frame of its own if several hooks are on, and Deno always does.
  Reflect.set(Error, 'stackTraceLimit', depth + 1);
  Reflect.set(Error, 'prepareStackTrace', keepSites);
  Error.captureStackTrace(probe, callee);
  const sites = probe.stack;
  Reflect.set(Error, 'stackTraceLimit', stackTraceLimit);
  Reflect.set(Error, 'prepareStackTrace', prepareStackTrace);
  return Array.isArray(sites) ? (sites as NodeJS.CallSite[]).filter(isOutsideHooks) : [];
}

const keepSites = (_error: Error, sites: NodeJS.CallSite[]) => sites;
const isOutsideHooks = (site: NodeJS.CallSite) => !HOOK_FILES.has(site.getFileName());
const isInStream = (site: NodeJS.CallSite) => STREAM_FILE.test(site.getFileName() ?? '');
