/** What `INFO replication` says of a server. */
export interface Replication {
  readonly isMaster: boolean;
  /** Changes when a replica is promoted. */
  readonly id: string | undefined;
  /** Replicas that can confirm a write. One that is still in its first sync cannot, nor can it take over. */
  readonly replicas: number;
  /** Whether it has had a replica, or been one, in the last hour or so. */
  readonly hasHistory: boolean;
}

export function parseReplication(report: string): Replication {
  const value = (name: string) => new RegExp(`^${name}:(\\w+)`, 'm').exec(report)?.[1];
  const syncing = report.match(/,state=(?!online)/g)?.length ?? 0;
  return {
    isMaster: value('role') !== 'slave',
    id: value('master_replid'),
    replicas: Number(value('connected_slaves') ?? 0) - syncing,
    hasHistory: value('repl_backlog_active') === '1',
  };
}
