import type { Topology } from '../port';
import { now } from '../support/time';

/** Sentinel has demoted a replaced master by this long after its restart. */
const DEMOTED_WITHIN_MS = 30_000;

/** What INFO says of a server. */
export interface Replication {
  readonly isMaster: boolean;
  /** Changes when a replica is promoted. */
  readonly id: string | undefined;
  /** Replicas that can confirm a write. One that is still in its first sync cannot, nor can it take over. */
  readonly replicas: number;
  /** Without replicas: how often one has attached, or 0 if none has been there in the last hour or so. */
  readonly pastSyncs: number;
  /** Without replicas: the latest time at which it can have started. */
  readonly startedBy: number;
  readonly seenAt: number;
}

export function parseReplication(report: string): Replication {
  const value = (name: string) => new RegExp(`^${name}:(\\w+)`, 'm').exec(report)?.[1];
  const count = (name: string) => Number(value(name) ?? 0);
  const syncing = report.match(/,state=(?!online)/g)?.length ?? 0;
  return {
    isMaster: value('role') !== 'slave',
    id: value('master_replid'),
    replicas: count('connected_slaves') - syncing,
    startedBy: value('uptime_in_seconds') ? now() - (count('uptime_in_seconds') - 1) * 1000 : -Infinity,
    seenAt: now(),
    pastSyncs: value('repl_backlog_active') === '1' ? count('sync_full') + count('sync_partial_ok') : 0,
  };
}

/**
 * A master that has been replaced goes on taking writes for a while, and looks like one that needs no confirmation.
 * Says whether `latest` could be such a master, given the server that was last seen in its role.
 */
export function mayBeReplaced(latest: Replication, before: Replication | undefined, topology: Topology): boolean {
  if (topology === 'address') return false;
  // Its replica has gone, or has come and gone between two looks.
  if (before && before.id === latest.id)
    return latest.replicas < before.replicas || latest.pastSyncs > before.pastSyncs;
  // After a crash it comes back as a master, and an answer from Sentinel that is a moment old still leads to it.
  const hasJustStarted = latest.startedBy > Math.max(before?.seenAt ?? -Infinity, latest.seenAt - DEMOTED_WITHIN_MS);
  return topology === 'sentinel' && (latest.pastSyncs > 0 || hasJustStarted);
}
