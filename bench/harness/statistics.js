function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

async function timed(work) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** How many of the `[from, to]` spans began while `capacity` others were open. */
function countOverlaps(spans, capacity) {
  const [starts, ends] = [0, 1].map((edge) => Float64Array.from(spans, (span) => span[edge]).toSorted());
  return starts.filter((start, index) => index >= capacity && start < ends[index - capacity]).length;
}

module.exports = { countOverlaps, median, sum, timed };
