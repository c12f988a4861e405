import type { FaultyLink } from '../test/support/proxy';
import type { Server } from '../test/support/server';
import type { Target } from './protocol';
import type { Random } from './random';
import type { Worker } from './workers';

/** Faults by type. Each resolves once it has been repaired. */
export type Faults<Context> = Record<string, (context: Context) => Promise<unknown>>;

export interface WorkerFaultContext {
  random: Random;
  worker: Worker;
  /** The worker's own links to the servers. */
  links: FaultyLink[];
  /** Starts another worker in this one's place. */
  replace(): Promise<void>;
}

export interface ServerFaultContext {
  random: Random;
  /** In a cluster, this decides which master or slot is struck. */
  key: string;
  /** In random order. */
  workers: Worker[];
}

/** Running servers, and what can go wrong with them. */
export interface Deployment {
  target: Target;
  /** The servers that hold data. */
  nodes: Server[];
  /** Every port that a client may connect to. */
  ports: number[];
  faults: Faults<ServerFaultContext>;
}
