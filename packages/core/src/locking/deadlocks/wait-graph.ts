// Who waits for whom, as the records in the store say. A node is a lock, or the turn among one hold's re-entries.
import { getOrCreate } from '../../base/maps';
import type { RecordedWait, WaitRecord, WaitStore } from '../../store/lock-store';

/** How many records one search reads. */
const MOST_RECORDS = 4096;

/** The holder of `from` cannot leave until a wait for `to` has ended. */
export interface Edge {
  /** The same for as long as both the hold and the wait last, and never again. */
  readonly id: string;
  readonly from: string;
  readonly to: string;
  /** The key of the lock that is held. */
  readonly key: string;
  readonly record: WaitRecord;
  readonly wait: RecordedWait;
}

/** Each edge leads to the next, and the last to the first. The first is the victim's. */
export type Cycle = readonly [Edge, ...Edge[]];

/** Reads the records of `keys`, and of every lock that those lead to. One that cannot be read has no edges. */
export async function readEdges(store: Pick<WaitStore, 'read'>, keys: Iterable<string>): Promise<Edge[]> {
  const edges: Edge[] = [];
  const seen = new Set<string>();
  const visit = async (key: string): Promise<void> => {
    if (seen.has(key) || seen.size === MOST_RECORDS) return;
    seen.add(key);
    const record = await store.read(key).catch(() => undefined);
    if (!record) return;
    for (const wait of record.waits) {
      const id = `${record.holderId} ${wait.blocks} ${wait.id}`;
      edges.push({ id, from: nodeOf(key, wait.blocks), to: nodeOf(wait.key, wait.turn), key, record, wait });
    }
    await Promise.all(record.waits.map((wait) => visit(wait.key)));
  };
  await Promise.all(Array.from(keys, visit));
  return edges;
}

/**
 * One cycle for each strongly connected component: the shortest through its newest wait. Every client that reads the
 * same records gets the same cycles, so they agree on the victim, also where cycles overlap.
 */
export function findCycles(edges: readonly Edge[]): Cycle[] {
  const newestFirst = edges.toSorted((a, b) => b.wait.since - a.wait.since || (a.id < b.id ? 1 : -1));
  const [outgoing, incoming] = [groupBy(newestFirst, 'from'), groupBy(newestFirst, 'to')];
  const inComponents = new Set<string>();
  const cycles: Cycle[] = [];
  for (const edge of newestFirst) {
    if (inComponents.has(edge.from) || !incoming.has(edge.from)) continue;
    const ahead = search(edge.to, outgoing, 'to');
    if (!ahead.has(edge.from)) continue;
    const path: Edge[] = [];
    for (let last = ahead.get(edge.from); last; last = ahead.get(last.from)) path.push(last);
    cycles.push([edge, ...path.toReversed()]);
    for (const node of search(edge.from, incoming, 'from').keys()) if (ahead.has(node)) inComponents.add(node);
  }
  return cycles;
}

const nodeOf = (key: string, turn: string) => `${turn} ${key}`;

function groupBy(edges: readonly Edge[], end: 'from' | 'to'): Map<string, Edge[]> {
  const groups = new Map<string, Edge[]>();
  for (const edge of edges) getOrCreate(groups, edge[end], (): Edge[] => []).push(edge);
  return groups;
}

/** Breadth first. It gives each node that was reached, with the edge by which it was. */
function search(start: string, edgesAt: Map<string, Edge[]>, end: 'from' | 'to'): Map<string, Edge | undefined> {
  const reached = new Map<string, Edge | undefined>([[start, undefined]]);
  for (const node of reached.keys()) {
    for (const edge of edgesAt.get(node) ?? []) if (!reached.has(edge[end])) reached.set(edge[end], edge);
  }
  return reached;
}
