/** The map's value for `key`, which `create` supplies the first time. */
export function getOrCreate<K, V>(
  map: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  create: (key: K) => V,
): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create(key)));
  return value;
}

/**
 * A long-lived map of short-lived entries. When V8 rebuilds a Map's table, the old table keeps its entries and points
 * to the new one. Once one table has reached the old generation, that chain drags every later entry there too, and
 * collecting them cost a third of all time under load. A fresh Map now and then cuts the chain.
 */
export class ChurningMap<V> {
  #map = new Map<string, V>();
  #deletions = 0;

  get(key: string): V | undefined {
    return this.#map.get(key);
  }

  set(key: string, value: V): void {
    this.#map.set(key, value);
  }

  delete(key: string): void {
    this.#map.delete(key);
    if (++this.#deletions < 64 + 4 * this.#map.size) return;
    this.#deletions = 0;
    this.#map = new Map(this.#map);
  }

  values(): V[] {
    return [...this.#map.values()];
  }
}

/**
 * In place of an array literal that each lock or call has. After one burst V8 may decide to allocate a literal, array or object,
 * in the old generation for good, which doubles the cost of a lock. It never does so for arguments or instances.
 */
export function arrayOf<T>(...items: T[]): T[] {
  return items;
}

/** `list` with `item` added. V8 gives an empty array room for 17 on its first `push`, and most lists here stay at one. */
export function appended<T>(list: readonly T[], item: T): readonly T[] {
  if (list.length === 0) return arrayOf(item);
  (list as T[]).push(item);
  return list;
}

export const EMPTY: readonly never[] = [];
