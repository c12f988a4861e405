/** What INFO says of a server. */
export interface Replication {
  readonly isMaster: boolean;
  /** Changes when a replica is promoted. */
  readonly id: string | undefined;
  /** Replicas that can confirm a write. One that is still in its first sync cannot, nor can it take over. */
  readonly replicas: number;
  /** Without replicas: how often one has attached, or 0 if none has been there in the last hour or so. */
  readonly pastSyncs: number;
}

export function parseReplication(report: string): Replication {
  const value = (name: string) => new RegExp(`^${name}:(\\w+)`, 'm').exec(report)?.[1];
  const count = (name: string) => Number(value(name) ?? 0);
  const syncing = report.match(/,state=(?!online)/g)?.length ?? 0;
  return {
    isMaster: value('role') !== 'slave',
    id: value('master_replid'),
    replicas: count('connected_slaves') - syncing,
    pastSyncs: value('repl_backlog_active') === '1' ? count('sync_full') + count('sync_partial_ok') : 0,
  };
}
