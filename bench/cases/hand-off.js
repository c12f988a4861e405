const { isLock } = require('../libraries');
const { milliseconds } = require('../report/format');
const { atLeast, atMost } = require('../report/targets');
const trials = require('../trials');
const { compare } = require('./comparison');

const showDelay = ({ delayMs }) => milliseconds(delayMs);

async function run(context) {
  const outcome = await compare(context, trials.handOff);
  const hint = 'From a release to entry in another process; less is better';
  return {
    blocks: [outcome.table('Median delay', showDelay)],
    targets: [
      atMost('Hand-off: delay, to node-redisson', outcome.ratio('delayMs', 'node-redisson'), 1),
      atLeast('Hand-off: speed, to redis-semaphore', 1 / outcome.ratio('delayMs', 'redis-semaphore'), 5),
    ],
    panels: [{ title: 'Hand-off', hint, bars: outcome.bars('delayMs', showDelay) }],
  };
}

module.exports = { id: 'hand-off', title: 'Hand-off: from a release to entry in another process', admits: isLock, run };
