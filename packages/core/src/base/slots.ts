// Where a key lives in a cluster.
import keySlot from 'cluster-key-slot';

/** Each layer asks about a call's key in turn. */
const last = { key: '', slot: 0 };

/** The slot that Redis puts `key` in. */
export function slotOf(key: string): number {
  if (key === last.key) return last.slot;
  last.key = key;
  return (last.slot = hash(key));
}

function hash(key: string): number {
  if (!hasEmptyTag(key)) return keySlot(key);
  // The library masks each byte before it hashes it, so these hash the same, and none is taken for a brace.
  return keySlot(Array.from(Buffer.from(key), (byte) => byte + 256) as unknown as Buffer);
}

/** A key that the Redis clients route to `key`'s slot. */
export function routingKey(key: string): string {
  return hasEmptyTag(key) ? tagOf(slotOf(key)) : key;
}

/** Redis hashes such a key whole. The library, which the clients use too, goes on looking for a tag. */
function hasEmptyTag(key: string): boolean {
  const open = key.indexOf('{');
  return open >= 0 && key[open + 1] === '}';
}

const tags = new Map<number, string>();
let tagsTried = 0;

/** The smallest decimal number that hashes to `slot`. */
export function tagOf(slot: number): string {
  for (;;) {
    const known = tags.get(slot);
    if (known !== undefined) return known;
    const tag = String(tagsTried++);
    if (!tags.has(slotOf(tag))) tags.set(slotOf(tag), tag);
  }
}
