/** Short, so that a run of a minute sees many leases end. */
const LEASE_MS = 1500;

const CLIENT_OPTIONS = { watchdogTimeoutMs: LEASE_MS, commandTimeoutMs: 3000, replicaTimeoutMs: 1000 };

/** The limit on whatever must happen once faults have stopped. It is meant for hangs, not for a busy machine. */
const PATIENCE_MS = 30_000;

const SEMAPHORE_PERMITS = 3;

module.exports = { CLIENT_OPTIONS, LEASE_MS, PATIENCE_MS, SEMAPHORE_PERMITS };
