/** Runs one job at a time. Like most limiters and pools, it starts each from the continuation of the one before. */
export function createLimiter() {
  const waiting = [];
  const runFirst = async () => {
    const { job, resolve, reject } = waiting[0];
    try {
      resolve(await job());
    } catch (error) {
      reject(error);
    }
    waiting.shift();
    if (waiting.length > 0) void runFirst();
  };
  return (job) =>
    new Promise((resolve, reject) => {
      if (waiting.push({ job, resolve, reject }) === 1) void runFirst();
    });
}
