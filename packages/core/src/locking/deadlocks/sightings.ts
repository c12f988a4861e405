import type { Cycle } from './wait-graph';

/**
 * Records are read one by one, and may outlast their waits, so one sighting proves nothing. But a holder writes a version
 * only when its last has been answered. So the versions in the fourth sighting were made after the second had begun,
 * by which time all the waits had: at that moment they were all waiting.
 */
const ENOUGH = 4;

interface Sighting {
  readonly count: number;
  readonly versions: readonly number[];
}

/** Tells the cycles that are real from those that are made of records from different times. */
export class Sightings {
  #latest = new Map<string, Sighting>();

  /** Takes the cycles of one search, which began after the last had ended, and returns those that are now proven. */
  confirm(cycles: readonly Cycle[]): Cycle[] {
    const earlier = this.#latest;
    this.#latest = new Map();
    return cycles.filter((cycle) => {
      const id = cycle.map((edge) => edge.id).join('\n');
      const versions = cycle.map(({ record }) => record.version);
      const last = earlier.get(id) ?? { count: 0, versions: [] };
      const isFresh = last.versions.every((version, index) => version < (versions[index] as number));
      const sighting = isFresh ? { count: last.count + 1, versions } : last;
      this.#latest.set(id, sighting);
      return isFresh && sighting.count >= ENOUGH;
    });
  }
}
