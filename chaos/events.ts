// What workers report. Each schema gives the type that a worker writes, and the check that the history makes.
// Times are from `now()`.
import { boolean, number, object, oneOf, string, strings } from './schema';

export const WORKLOAD_NAMES = [
  'plain',
  'fenced',
  'simple',
  'fair',
  'non-reentrant',
  'nested',
  'multi',
  'read',
  'write',
  'semaphore',
  'hot',
  'deadlock',
  'chain',
  'transfer',
  'cron',
  'leader',
] as const;
export type WorkloadName = (typeof WORKLOAD_NAMES)[number];

/** The workloads that loop, and the other things that a worker does. */
const workload = oneOf([...WORKLOAD_NAMES, 're-entry', 'across a fault', 'line-up', 'latch']);
export type Activity = ReturnType<typeof workload>;

/** How a task got its lock: by Redis's answer, by a message alone, or from a task of the same client. */
const entry = oneOf(['asked', 'pushed', 'passed']);
export type Entry = ReturnType<typeof entry>;

export const EVENTS = {
  /** The hold was seen valid just after both `from` and `until`. */
  hold: object(
    { id: number, workload, names: strings, from: number, until: number },
    {
      askedAt: number,
      /** Nobody else may have the lock before then, whenever this hold ends. */
      keptUntil: number,
      entry,
      isShared: boolean,
      token: number,
      semaphore: object({ permits: number, capacity: number }),
      /** Of a fair lock. `queuedAt` is there if the caller had to wait. */
      queue: object({ askedAt: number }, { queuedAt: number }),
    },
  ),
  /** What a holder got when it asked for its own lock again. The times here and below span the operation. */
  reentry: object({ workload, expected: string, seen: string, from: number, until: number }),
  error: object({ workload, code: string, message: string, from: number, until: number }),
};

export type Events = { [Type in keyof typeof EVENTS]: ReturnType<(typeof EVENTS)[Type]> };

/** A call to a latch has `until` only if it succeeded. A boolean result is given as 0 or 1. */
export const latchResult = object({}, { until: number, value: number, code: string });
export type LatchResult = ReturnType<typeof latchResult>;
