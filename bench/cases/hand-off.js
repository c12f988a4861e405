const { isLock } = require('../libraries');
const { milliseconds } = require('../report/format');
const trials = require('../trials');
const { compare } = require('./comparison');

const NOTE = 'The ratio is of speed: 2× is half the delay.';

const showDelay = ({ delayMs }) => milliseconds(delayMs);

async function run(context) {
  const outcome = await compare(context, trials.handOff);
  const hint = 'From a release to entry in another process; less is better';
  return {
    blocks: [outcome.table('Median delay', showDelay, ({ delayMs }) => 1 / delayMs), NOTE],
    panels: [{ title: 'Hand-off', hint, bars: outcome.bars('delayMs', showDelay) }],
  };
}

module.exports = { id: 'hand-off', title: 'Hand-off: from a release to entry in another process', admits: isLock, run };
