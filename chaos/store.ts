import type { SetRecord } from './history';

const EMPTY = -1;

interface VersionedSet {
  writes: { number: number; basedOn: number }[];
  current: number;
  fence: number;
}

/**
 * Named sets of numbers, with no protection but fencing: a write replaces the whole set with the one that its
 * writer read, plus a number. A set is passed as a version, so that a long run does not copy ever larger sets.
 */
export class Store {
  readonly #sets = new Map<string, VersionedSet>();

  /** Gives a version, or `null` if a greater token has been seen. */
  read(name: string, token: number | null): number | null {
    return this.#admit(name, token)?.current ?? null;
  }

  /** Says whether the write was accepted. */
  write(name: string, token: number | null, version: number, number: number): boolean {
    const set = this.#admit(name, token);
    if (set) set.current = set.writes.push({ number, basedOn: version }) - 1;
    return set !== undefined;
  }

  /** For each set: the numbers whose writes were accepted, and those that it has now. */
  contents(): SetRecord[] {
    return [...this.#sets].map(([name, { writes, current, fence }]) => {
      const present = [];
      for (let version = current; version !== EMPTY; version = writes[version]!.basedOn) {
        present.push(writes[version]!.number);
      }
      return { name, isFenced: fence > 0, accepted: writes.map(({ number }) => number), present };
    });
  }

  /** Reads raise the fence too. Otherwise a stale writer could get in between its successor's read and write. */
  #admit(name: string, token: number | null): VersionedSet | undefined {
    if (!this.#sets.has(name)) this.#sets.set(name, { writes: [], current: EMPTY, fence: 0 });
    const set = this.#sets.get(name)!;
    if (token === null) return set;
    if (token < set.fence) return undefined;
    set.fence = token;
    return set;
  }
}
