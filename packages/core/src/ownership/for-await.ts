/** The promise's maker, and Node's own frame if several hooks are on. */
const STACK_DEPTH = 2;

/**
 * Whether the promise that is being made is a turn of `for await` over an array of promises. That waits for them in a
 * way that no hook reports, so only the stack can tell it from `await sleep()`. Reading that takes microseconds.
 */
export function isMadeByForAwait(hook: Function): boolean {
  const prepareStackTrace: unknown = Reflect.get(Error, 'prepareStackTrace');
  const { stackTraceLimit } = Error;
  const probe: { stack?: unknown } = {};
  // Not assignments, which would throw inside a hook if the application has frozen `Error`.
  Reflect.set(Error, 'stackTraceLimit', STACK_DEPTH);
  Reflect.set(Error, 'prepareStackTrace', hasIterator);
  Error.captureStackTrace(probe, hook);
  const found = probe.stack === true;
  Reflect.set(Error, 'stackTraceLimit', stackTraceLimit);
  Reflect.set(Error, 'prepareStackTrace', prepareStackTrace);
  return found;
}

function hasIterator(_error: Error, sites: NodeJS.CallSite[]): boolean {
  const maker = sites.find((site) => !site.getFileName()?.startsWith('node:'));
  return maker?.getTypeName() === 'Async-from-Sync Iterator';
}
