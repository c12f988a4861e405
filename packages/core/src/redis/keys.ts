// Names of keys and channels. Those that Redisson also uses follow its rules.
import keySlot from 'cluster-key-slot';

/** Where a lock lives. */
export interface Address {
  /** The user's name for it. */
  readonly name: string;
  /** The name with all prefixes. */
  readonly key: string;
}

/** The slot that Redis puts `key` in. */
export function slotOf(key: string): number {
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

const braced = (key: string) => (key.includes('{') ? key : `{${key}}`);

/** A channel. Only a cluster ties channels to slots, so elsewhere it is always the one that Redisson would use. */
export function channelName(prefix: string, key: string, inCluster: boolean): string {
  const channel = `${prefix}${braced(key)}`;
  return inCluster ? inSlotOf(key, channel) : channel;
}

export function tokenKey(key: string): string {
  return inSlotOf(key, `redisson_lock_token:${braced(key)}`);
}

/** The key whose expiry tells Redisson how long a reader lasts. */
export function readerKey(key: string, field: string): string {
  return inSlotOf(key, `${braced(key)}:${field}:rwlock_timeout:1`);
}

/** A key of our own that belongs to the lock. It starts with the lock's key, so the same ACL pattern covers it. */
export function companionKey(key: string, role: string): string {
  return inSlotOf(key, `${key}:relatch_${role}${key.includes('{') ? '' : `:{${key}}`}`);
}

/** `derived` as it is, unless odd braces in `key` have put it in another slot. */
function inSlotOf(key: string, derived: string): string {
  if (!key.includes('{') && !key.includes('}')) return derived;
  const slot = slotOf(key);
  return slotOf(derived) === slot ? derived : `{${tagOf(slot)}}${derived}`;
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
