/** The map's value for `key`, which `create` supplies the first time. */
export function entry<K, V>(map: Map<K, V>, key: K, create: () => V): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

const NONE: ReadonlySet<never> = new Set();

/** Sets of values by key. A key with no values takes no memory. */
export class MultiMap<K, V> {
  readonly #sets = new Map<K, Set<V>>();

  get isEmpty(): boolean {
    return this.#sets.size === 0;
  }

  get(key: K): ReadonlySet<V> {
    return this.#sets.get(key) ?? NONE;
  }

  add(key: K, value: V): void {
    entry(this.#sets, key, () => new Set<V>()).add(value);
  }

  delete(key: K, value: V): void {
    const set = this.#sets.get(key);
    if (set?.delete(value) && set.size === 0) this.#sets.delete(key);
  }

  values(): V[] {
    return [...this.#sets.values()].flatMap((set) => [...set]);
  }
}
