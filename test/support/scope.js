const { createHash } = require('node:crypto');
const { setTimeout: sleep } = require('node:timers/promises');

/** Collects what a test has started, and ends it in reverse order. */
class Scope {
  #endings = [];

  onClose(ending) {
    this.#endings.push(ending);
  }

  async close() {
    for (const ending of this.#endings.splice(0).toReversed()) {
      try {
        await ending();
      } catch {
        // Whatever a test broke on purpose may refuse to close, and the rest must still go.
      }
    }
  }
}

/** Resolves with the first truthy result of `probe`. An error from it counts as "not yet". */
async function eventually(probe, timeoutMs = 15_000) {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    let cause;
    try {
      const result = await probe();
      if (result) return result;
    } catch (error) {
      cause = error;
    }
    if (performance.now() > deadline) throw new Error(`Still false after ${timeoutMs} ms: ${probe}`, { cause });
    await sleep(10);
  }
}

/** Runs `count` tasks at once. */
function inParallel(count, task) {
  return Promise.all(Array.from({ length: count }, (_, index) => task(index)));
}

/** A generator of numbers in [0, 1) that depends on the seed alone. */
function seededRandom(seed) {
  let draws = 0;
  return () => createHash('sha1').update(`${seed}:${draws++}`).digest().readUInt32BE() / 2 ** 32;
}

module.exports = { eventually, inParallel, Scope, seededRandom, sleep };
