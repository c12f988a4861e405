const specimens: (object | undefined)[] = [];

/**
 * Returns a function that keeps the latest object it was given, and so the shapes of all that this leads to.
 *
 * When V8 collects garbage in an idle process, it forgets the shape of each class that has no live instance, and
 * discards all code that was compiled for it. The next few thousand locks would then take several times the CPU.
 */
export function shapeKeeper(): (specimen: object) => void {
  const index = specimens.push(undefined) - 1;
  return (specimen) => void (specimens[index] = specimen);
}
