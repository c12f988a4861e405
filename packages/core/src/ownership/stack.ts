// The hooks do not say which function makes a promise. The stack does, for a few microseconds a reading.
import { constants, runInNewContext } from 'node:vm';
import { nanoid } from 'nanoid';

export type Site = NodeJS.CallSite;
/** The functions that are running, outermost first. */
export type Sites = readonly Site[];

/** What {@link fileOf} gives for all code of the runtime and of installed packages. */
export const LIBRARY = 'library';

/** Enough for most stacks. A higher limit would also collect every function that awaits the running one. */
const USUAL_DEPTH = 32;
const HOOK_FILES = new Set<unknown>(['node:internal/promise_hooks', 'ext:deno_node/v8.ts']);

/** A realm of its own, so that the application's `Error` is neither needed nor touched, frozen or not. */
const REALM = 'Error.prepareStackTrace = (_, sites) => sites; ({ Error, Object })';
let realm: Pick<typeof globalThis, 'Error' | 'Object'> | undefined;

/** Up to the function that has called `hook`. */
export function readStack(hook: Function, depth = USUAL_DEPTH): Site[] {
  const { Error, Object } = (realm ??= runInNewContext(REALM, constants?.DONT_CONTEXTIFY) as typeof globalThis);
  const probe = new Object() as { stack: Site[] };
  Error.stackTraceLimit = depth;
  Error.captureStackTrace(probe, hook);
  const sites = probe.stack;
  if (sites.length === depth && !sites.at(-1)?.isAsync()) return readStack(hook, Infinity);
  while (sites.at(-1)?.isAsync()) sites.pop();
  sites.reverse();
  if (HOOK_FILES.has(sites.at(-1)?.getFileName())) sites.pop();
  return sites;
}

/** Calls the first function of a step that does not begin at the bottom of the stack. */
export const runTask = (fn: Function, self: unknown, args: readonly unknown[]): unknown =>
  Reflect.apply(fn, self, args);
// The stack shows this name, which no minifier changes and no other copy of the library shares.
Object.defineProperty(runTask, 'name', { value: `relatch task ${nanoid(6)}` });

const TASK_RUNNERS = new Set<unknown>([runTask.name, 'runMicrotasks', 'processTicksAndRejections', 'runNextTicks']);

/** The index of the running step's first function. */
export function rootOf(sites: Sites): number {
  const afterRunner = sites.findLastIndex((site) => TASK_RUNNERS.has(site.getFunctionName())) + 1;
  // Deno runs jobs from many functions of its core.
  return (
    afterRunner ||
    Math.max(
      0,
      sites.findIndex((site) => !site.getFileName()?.startsWith('ext:core')),
    )
  );
}

/** `undefined` for a built-in, such as `then` or `Array.map`. */
export function fileOf(site: Site): string | undefined {
  const file = site.getFileName();
  if (!file) return site.getLineNumber() === null ? undefined : '';
  return file.startsWith('node:') || file.includes('node_modules') || file.startsWith('ext:') ? LIBRARY : file;
}

/** Deno's sites have only a line and a column. */
export function positionOf(site: Site): number {
  return site.getPosition?.() ?? (site.getLineNumber() ?? 0) * 4096 + (site.getColumnNumber() ?? 0);
}

/** Deno's sites do not say where their function begins, so all anonymous functions look alike there. */
export function isSameFunction(a: Site, b: Site): boolean {
  return (
    a.getFunctionName() === b.getFunctionName() &&
    a.getFileName() === b.getFileName() &&
    a.getEnclosingLineNumber?.() === b.getEnclosingLineNumber?.() &&
    a.getEnclosingColumnNumber?.() === b.getEnclosingColumnNumber?.()
  );
}

const RESUMPTIONS = new Set<unknown>(['next', 'throw', 'return']);

/** Whether a built-in is the one that resumes a generator. */
export function isResumption(builtIn: Site): boolean {
  return RESUMPTIONS.has(builtIn.getFunctionName());
}

/** The same for the generators that TypeScript and Babel write for ES5. */
export function isCompiledResumption(site: Site): boolean {
  if (site.isToplevel()) return false;
  return site.getTypeName() === 'Generator' || (!site.getFunctionName() && RESUMPTIONS.has(site.getMethodName()));
}

export function isStackReadable(): boolean {
  try {
    return runTask(() => rootOf(readStack(readStack)) > 0, undefined, []) === true;
  } catch {
    return false;
  }
}
