import type { LockErrorCode } from '@relatch/client';
import type { History } from '../history';
import { exclusion, fairOrder, permitLimit, reentry, risingTokens } from './holds';
import { latchCounting, latchOpening } from './latches';
import { fencedUpdates } from './sets';
import type { Violation } from './violation';

export interface Verdict {
  title: string;
  violations: Violation[];
}

const EXPECTED_CODES = new Set<string>([
  'LOCK_TIMEOUT',
  'LOCK_LOST',
  'REDIS_UNAVAILABLE',
  'NOT_REPLICATED',
] satisfies LockErrorCode[]);
/** These have an expected code, but no fault here explains them: a script failed, or a valid hold left Redis. */
const SUSPECT_MESSAGES = /Redis refused the command|deleted in Redis or taken over/;

function unexpectedErrors({ errors }: History): Violation[] {
  return errors
    .filter(({ code, message }) => !EXPECTED_CODES.has(code) || SUSPECT_MESSAGES.test(message))
    .map(({ worker, workload, code, message, at }) => ({ problem: `${worker}, ${workload}: ${code} ${message}`, at }));
}

const asViolations = (problems: string[]) => problems.map((problem) => ({ problem }));

const INVARIANTS: Record<string, (history: History) => Violation[]> = {
  'no two valid holds overlap, but for readers': exclusion,
  'the semaphore stays within its permits': permitLimit,
  'tokens only rise': risingTokens,
  'the fenced workload loses nothing': fencedUpdates,
  'the fair lock serves in order': fairOrder,
  're-entry is counted, or refused': reentry,
  'no latch opens early': latchOpening,
  'each countDown counts once': latchCounting,
  'only expected errors are seen': unexpectedErrors,
  'no worker crashes or rejects unhandled': ({ crashes }) => asViolations(crashes),
  'everyone makes progress once faults stop': ({ stalls }) => asViolations(stalls),
  'no key, channel or timer is left': ({ leftovers }) => asViolations(leftovers),
  'every event is well formed': ({ malformed }) => asViolations(malformed),
};

export function check(history: History): Verdict[] {
  return Object.entries(INVARIANTS).map(([title, invariant]) => ({ title, violations: invariant(history) }));
}
