// A countDown that failed has no `until`. It may have counted at any time after its `from`, or never.

const begunBy = (time, calls) => calls.filter(({ from }) => from < time).length;
const doneBy = (time, calls) => calls.filter(({ until }) => until < time).length;
const successful = (calls) => calls.filter(({ until }) => until !== undefined);

function latchOpening({ latches }) {
  return latches.flatMap(({ name, count, countDowns, openings }) =>
    successful(openings)
      .filter(({ until }) => begunBy(until, countDowns) < count)
      .map((opening) => ({
        problem: `${name} opened after ${begunBy(opening.until, countDowns)} of ${count} countDowns`,
        at: opening.until,
        evidence: [opening, ...countDowns],
      })),
  );
}

/** The count never shows more countDowns than have begun, nor fewer than have succeeded. */
function latchCounting({ latches }) {
  return latches.flatMap(({ name, count, wasSet, countDowns, readings }) => {
    if (!wasSet) return { problem: `trySetCount said that the new ${name} was running already` };
    return successful(readings).flatMap((reading) => {
      const least = Math.max(0, count - begunBy(reading.until, countDowns));
      const most = Math.max(0, count - doneBy(reading.from, countDowns));
      if (least <= reading.value && reading.value <= most) return [];
      const problem = `${name} stood at ${reading.value}, not within ${least} to ${most}`;
      return { problem, at: reading.until, evidence: [reading, ...countDowns] };
    });
  });
}

module.exports = { latchCounting, latchOpening };
