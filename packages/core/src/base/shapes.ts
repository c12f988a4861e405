// When V8 collects garbage in an idle process, it forgets the shape of each class that has no live instance, and
// discards all code that was compiled for it. The next few thousand locks would then take several times the CPU.
// One specimen prevents that, for its own class and for those of all that it leads to.

const dummies: object[] = [];
const latest: (object | undefined)[] = [];

/** Keeps specimens that were made for the purpose, for good. */
export function keepDummies(...specimens: object[]): void {
  dummies.push(...specimens);
}

/** For a class that is hard to make a dummy of: returns a function that keeps the latest instance it was given. */
export function shapeKeeper(): (specimen: object) => void {
  const index = latest.push(undefined) - 1;
  return (specimen) => void (latest[index] = specimen);
}

/** The latest instances lead to their client, and so must go with it. */
export function dropLatestSpecimens(): void {
  latest.fill(undefined);
}
