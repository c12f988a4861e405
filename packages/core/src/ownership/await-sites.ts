// The calls that are the very operand of an `await`, as in `await job()`. That is a fact of the source, so one reading of
// the stack shows it for all later runs of the line.
import { getOrCreate } from '../base/maps';
import type { Work } from './frame';

/** Code that is generated at run time may have any number of files. */
const MOST_FILES = 10_000;

/** By file and call site. False for good once anything else has been seen there, such as a library's own `then`. */
const sitesByFile = new Map<string | undefined, Map<number | undefined, boolean>>();

export function isAwaitSite({ frame, path }: Work): boolean {
  return sitesByFile.get(frame?.file)?.get(path[0]) === true;
}

export function noteSite({ frame, path }: Work, isAwait: boolean): void {
  if (sitesByFile.size === MOST_FILES) sitesByFile.clear();
  const sites = getOrCreate(sitesByFile, frame?.file, () => new Map<number | undefined, boolean>());
  if (sites.get(path[0]) !== false) sites.set(path[0], isAwait);
}
