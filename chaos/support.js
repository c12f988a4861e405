const { seededRandom } = require('../test/support/scope');

/** Milliseconds on the machine's monotonic clock, which all of its processes share. */
const now = () => Number(process.hrtime.bigint()) / 1e6;

/** Choices that depend on the seed alone. */
class Dice {
  #seed;
  #random;

  constructor(seed) {
    this.#seed = seed;
    this.#random = seededRandom(seed);
  }

  get seed() {
    return this.#seed;
  }

  /** Dice for another task, so that the timing of one task does not change the choices of the next. */
  for(purpose) {
    return new Dice(`${this.#seed}/${purpose}`);
  }

  chance(probability) {
    return this.#random() < probability;
  }

  /** A whole number, both ends included. */
  between(least, most) {
    return least + Math.floor(this.#random() * (most - least + 1));
  }

  pick(items) {
    return items[this.between(0, items.length - 1)];
  }

  shuffle(items) {
    const left = [...items];
    return items.map(() => left.splice(this.between(0, left.length - 1), 1)[0]);
  }
}

/** Resolves with whether `work` was done in time. */
async function isDoneWithin(ms, work) {
  let timer;
  const late = new Promise((resolve) => (timer = setTimeout(resolve, ms, false)));
  try {
    return await Promise.race([work.then(() => true), late]);
  } finally {
    clearTimeout(timer);
  }
}

/** A map from each key to the items that have it. `keyOf` may give several keys. */
function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of [keyOf(item)].flat()) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(item);
    }
  }
  return groups;
}

module.exports = { Dice, groupBy, isDoneWithin, now };
