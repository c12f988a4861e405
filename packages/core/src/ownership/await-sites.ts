// The calls whose results the application awaits at once, as in `await job()`. One reading of the stack shows that, and
// later runs of the line need none. If one calls `then` instead, its function's next move or its return puts that right.
import { getOrCreate } from '../base/maps';
import type { Work } from './frame';

/** Code that is generated at run time may have any number of files. */
const MOST_FILES = 10_000;

/** By file, and then by the last entry of {@link Work.path}: whether every reading has shown an `await` of the caller's. */
const sitesByFile = new Map<string | undefined, Map<number | undefined, boolean>>();
let areTrusted = true;

export function isAwaitSite({ frame, path }: Work): boolean {
  return areTrusted && sitesByFile.get(frame?.file)?.get(path.at(-1)) === true;
}

export function noteSite({ frame, path }: Work, isAwait: boolean): void {
  if (sitesByFile.size === MOST_FILES) sitesByFile.clear();
  const sites = getOrCreate(sitesByFile, frame?.file, () => new Map<number | undefined, boolean>());
  if (sites.get(path.at(-1)) !== false) sites.set(path.at(-1), isAwait);
}

/** For a process that uses Bluebird or the like. Only a reading shows that a `then` is such a library's. */
export function distrustSites(): void {
  areTrusted = false;
}
