import type { LockClientOptions } from '@relatch/client';

/** Short, so that a run of a minute sees many leases end. */
export const LEASE_MS = 1500;

export const CLIENT_OPTIONS = {
  watchdogTimeoutMs: LEASE_MS,
  commandTimeoutMs: 3000,
  replicaTimeoutMs: 1000,
} satisfies LockClientOptions;

/** The limit on whatever must happen once faults have stopped. It is meant for hangs, not for a busy machine. */
export const HANG_MS = 30_000;

export const SEMAPHORE_PERMITS = 3;
