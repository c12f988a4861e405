// A countDown that failed has no `until`. It may have counted at any time after its `from`, or never.
import type { History, LatchCall } from '../history';
import type { Violation } from './violation';

export const succeeded = (call: LatchCall): call is LatchCall & { until: number } => call.until !== undefined;

const begunBy = (time: number, calls: LatchCall[]) => calls.filter(({ from }) => from < time).length;
const doneBy = (time: number, calls: LatchCall[]) => calls.filter(succeeded).filter(({ until }) => until < time).length;

const misread = (roundFrom: number, call: LatchCall): Violation['anomalies'] => [
  { type: 'wrong latch', since: roundFrom },
  { type: 'stale latch read', since: call.from },
];

export function latchOpening({ latches }: History): Violation[] {
  return latches.flatMap(({ name, count, from, countDowns, openings }) =>
    openings
      .filter(succeeded)
      .filter(({ until }) => begunBy(until, countDowns) < count)
      .map((opening) => ({
        problem: `${name} opened after ${begunBy(opening.until, countDowns)} of ${count} countDowns`,
        at: opening.until,
        evidence: [opening, ...countDowns],
        anomalies: misread(from, opening),
      })),
  );
}

/** The count never shows more countDowns than have begun, nor fewer than have succeeded. */
export function latchCounting({ latches }: History): Violation[] {
  return latches.flatMap(({ name, count, from, wasSet, countDowns, readings }): Violation[] => {
    if (!wasSet) {
      const problem = `trySetCount said that the new ${name} was running already`;
      return [{ problem, at: countDowns[0]?.from ?? from, anomalies: [{ type: 'wrong latch', since: from }] }];
    }
    return readings.filter(succeeded).flatMap((reading) => {
      const least = Math.max(0, count - begunBy(reading.until, countDowns));
      const most = Math.max(0, count - doneBy(reading.from, countDowns));
      if (reading.value !== undefined && least <= reading.value && reading.value <= most) return [];
      const problem = `${name} stood at ${reading.value}, not within ${least} to ${most}`;
      return { problem, at: reading.until, evidence: [reading, ...countDowns], anomalies: misread(from, reading) };
    });
  });
}
