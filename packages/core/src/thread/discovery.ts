// Finds the masters of a cluster, and the one that Sentinels name.
import { setTimeout as sleep } from 'node:timers/promises';
import { hostAndPort } from '../base/address';
import type { Access, ClusterDescription, SentinelDescription } from '../base/description';
import type { Socket } from '../base/driver';
import { isTransient } from '../transport/failures';
import { openSocket } from './direct-socket';

const SLOTS = 16_384;
/** A node that is down must not hold up the question to the next. */
const HEAD_START_MS = 100;
const GIVE_UP_MS = 5000;

type SlotRange = [first: number, last: number, master: [host: string | null, port: number]];

/** The announced address of each slot's master, or `''`, according to one of `nodes`. */
export function readSlots({ access }: ClusterDescription, nodes: string[], signal: AbortSignal): Promise<string[]> {
  return askAny(nodes, access, signal, async (node, address) => {
    const masters = Array.from({ length: SLOTS }, () => '');
    for (const [first, last, [host, port]] of (await node.send(['cluster', 'slots'])) as SlotRange[]) {
      // A node that announces no host is at the same one as the node that was asked.
      masters.fill(`${host || hostAndPort(address).host}:${port}`, first, last + 1);
    }
    return masters;
  });
}

/** The master's announced address. Whether it still is the master is for the transport to check. */
export function findMaster(
  description: SentinelDescription,
  sentinels: string[],
  signal: AbortSignal,
): Promise<string> {
  const { masterName, lastMaster, sentinelAccess } = description;
  return askAny(sentinels, sentinelAccess, signal, async (sentinel) => {
    const name = masterName ?? (await soleMasterName(sentinel));
    if (name === undefined && lastMaster) return lastMaster;
    const address = await sentinel.send(['sentinel', 'get-master-addr-by-name', name ?? '']);
    if (!Array.isArray(address)) throw new Error('The Sentinel does not watch this master');
    return address.join(':');
  });
}

async function soleMasterName(sentinel: Socket): Promise<string | undefined> {
  const [fields, other] = (await sentinel.send(['sentinel', 'masters'])) as string[][];
  return other ? undefined : fields?.[fields.indexOf('name') + 1];
}

/** The first answer from `addresses`, which are asked in order, each a moment after the last. */
async function askAny<Answer>(
  addresses: readonly string[],
  access: Access,
  closed: AbortSignal,
  question: (socket: Socket, address: string) => Promise<Answer>,
): Promise<Answer> {
  const ended = new AbortController();
  const { signal } = ended;
  const end = () => ended.abort();
  const timer = setTimeout(end, GIVE_UP_MS);
  closed.addEventListener('abort', end);
  try {
    closed.throwIfAborted();
    return await Promise.any(
      addresses.map(async (address, index) => {
        await sleep(index * HEAD_START_MS, undefined, { signal });
        return question(await openSocket(address, access, { signal, onClose() {} }), address);
      }),
    );
  } catch (failure) {
    const causes: unknown[] = failure instanceof AggregateError ? failure.errors : [];
    throw causes.find(isTransient) ?? causes[0] ?? failure;
  } finally {
    clearTimeout(timer);
    closed.removeEventListener('abort', end);
    end();
  }
}
