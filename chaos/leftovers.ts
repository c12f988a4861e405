import type { Server } from '../test/support/server';

const RECEIPT_TTL_MS = 600_000;

/** Describes the keys and channels on a server that an idle lock client should not have left. */
export async function leftoversOn({ admin, port }: Server): Promise<string[]> {
  const found = [];
  for (const key of await admin.keys('*')) {
    // A replica in a cluster answers this with MOVED. Its master has the key too.
    const ttl = await admin.pttl(key).catch(() => -2);
    if (ttl !== -2 && !isMeantToStay(key, ttl)) found.push(`key ${key} (TTL ${ttl})`);
  }
  const channels = [...(await admin.pubsub('CHANNELS')), ...(await admin.pubsub('SHARDCHANNELS'))] as string[];
  for (const channel of channels) if (!channel.startsWith('__sentinel__')) found.push(`channel ${channel}`);
  return found.map((what) => `${what} on port ${port}`);
}

/** A fencing counter stays for good. The receipt of a change that was resent stays until it expires. */
function isMeantToStay(key: string, ttl: number): boolean {
  if (key.includes(':relatch_receipt:')) return ttl >= 0 && ttl <= RECEIPT_TTL_MS;
  return key.startsWith('redisson_lock_token:');
}
