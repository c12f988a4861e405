// A countDown that failed has no `until`. It may have counted at any time after its `from`, or never.
import type { History, LatchCall } from '../history';
import type { Violation } from './violation';

export const succeeded = (call: LatchCall): call is LatchCall & { until: number } => call.until !== undefined;

const begunBy = (time: number, calls: LatchCall[]) => calls.filter(({ from }) => from < time).length;
const doneBy = (time: number, calls: LatchCall[]) => calls.filter(succeeded).filter(({ until }) => until < time).length;

export function latchOpening({ latches }: History): Violation[] {
  return latches.flatMap(({ name, count, countDowns, openings }) =>
    openings
      .filter(succeeded)
      .filter(({ until }) => begunBy(until, countDowns) < count)
      .map((opening) => ({
        problem: `${name} opened after ${begunBy(opening.until, countDowns)} of ${count} countDowns`,
        at: opening.until,
        evidence: [opening, ...countDowns],
      })),
  );
}

/** The count never shows more countDowns than have begun, nor fewer than have succeeded. */
export function latchCounting({ latches }: History): Violation[] {
  return latches.flatMap(({ name, count, wasSet, countDowns, readings }): Violation[] => {
    if (!wasSet) return [{ problem: `trySetCount said that the new ${name} was running already` }];
    return readings.filter(succeeded).flatMap((reading) => {
      const least = Math.max(0, count - begunBy(reading.until, countDowns));
      const most = Math.max(0, count - doneBy(reading.from, countDowns));
      if (reading.value !== undefined && least <= reading.value && reading.value <= most) return [];
      const problem = `${name} stood at ${reading.value}, not within ${least} to ${most}`;
      return { problem, at: reading.until, evidence: [reading, ...countDowns] };
    });
  });
}
