// Two things that no hook reports can be read from the stack. That takes microseconds, so it is done only in doubt.

/** The promise's maker, and Node's own frame if several hooks are on. */
const STACK_DEPTH = 2;

/** Whether the promise being made is a turn of `for await` over an array, which waits for its promises unseen. */
export function isMadeByForAwait(hook: Function): boolean {
  return makerOfPromise(hook)?.getTypeName() === 'Async-from-Sync Iterator';
}

/** Whether the continuation being made is that of an `await`, and not of a `then`, which is a built-in with no file. */
export function isMadeByAwait(hook: Function): boolean {
  return typeof makerOfPromise(hook)?.getLineNumber() === 'number';
}

function makerOfPromise(hook: Function): NodeJS.CallSite | undefined {
  const prepareStackTrace: unknown = Reflect.get(Error, 'prepareStackTrace');
  const { stackTraceLimit } = Error;
  const probe: { stack?: unknown } = {};
  // Not assignments, which would throw inside a hook if the application has frozen `Error`.
  Reflect.set(Error, 'stackTraceLimit', STACK_DEPTH);
  Reflect.set(Error, 'prepareStackTrace', keepSites);
  Error.captureStackTrace(probe, hook);
  const sites = probe.stack;
  Reflect.set(Error, 'stackTraceLimit', stackTraceLimit);
  Reflect.set(Error, 'prepareStackTrace', prepareStackTrace);
  return Array.isArray(sites) ? (sites as NodeJS.CallSite[]).find(isOutsideHooks) : undefined;
}

const keepSites = (_error: Error, sites: NodeJS.CallSite[]) => sites;
const isOutsideHooks = (site: NodeJS.CallSite) => site.getFileName() !== 'node:internal/promise_hooks';
