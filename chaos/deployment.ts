import type { FaultyLink } from '../test/support/proxy';
import type { Server } from '../test/support/server';
import type { Limit } from './limits';
import type { Target } from './protocol';
import type { Random } from './random';
import type { WorkerGroup } from './worker-group';
import type { Worker } from './workers';

/** Faults by type. Each resolves once it has been repaired. */
export type Faults<Context> = Record<string, (context: Context) => Promise<unknown>>;

export interface WorkerFaultContext {
  random: Random;
  worker: Worker;
  /** The worker's own links to the servers. */
  links: FaultyLink[];
  /** Runs `kill`, and starts another worker in this one's place. */
  replace(kill: () => Promise<void>): Promise<void>;
}

export interface ServerFaultContext {
  random: Random;
  /** In a cluster, this decides which master or slot is struck. */
  key: string;
  /** A lock that nobody else uses, on the same master as `key`. */
  name: string;
  group: WorkerGroup;
  /** Tells the checker that a stated limit applied from then until now. */
  limitApplied(limit: Limit, from: number): void;
}

/** Running servers, and what can go wrong with them. */
export interface Deployment {
  target: Target;
  /** The servers that hold data. */
  nodes: Server[];
  /** All that a client may connect to. A worker's link for `announcedPort` leads straight to `port`. */
  entrances: { announcedPort: number; port: number }[];
  faults: Faults<ServerFaultContext>;
}
