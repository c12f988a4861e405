const { sum } = require('../harness/statistics');
const { isLock, isOurs } = require('../libraries');
const { count, milliseconds, number, percent } = require('../report/format');
const { atLeast, atMost } = require('../report/targets');
const trials = require('../trials');
const { compare } = require('./comparison');

const showRate = ({ rate }) => number(rate);
const showWait = ({ longestWaitMs, cutOff }) => `${cutOff > 0 ? '≥ ' : ''}${milliseconds(longestWaitMs)}`;

const COLUMNS = {
  'Turns per second': showRate,
  'Longest wait': showWait,
  'Smallest share': ({ smallestShare }) => percent(smallestShare),
  'Lost updates': ({ lostUpdates }) => count(lostUpdates),
  'Waits cut off': ({ cutOff }) => count(cutOff),
};

const NOTE =
  'The smallest share is that of the process with the fewest turns; 25% is even. A wait is cut off if it is still ' +
  'open well after its round has ended, so the true longest wait is then longer. The last two columns are totals.';

async function run(context) {
  const outcome = await compare(context, trials.hot);
  const lostBy = ({ id }) => sum(outcome.setups.map((setup) => outcome.figuresOf(id, setup.id)?.lostUpdates ?? 0));
  const panel = (title, hint, ...figure) => ({ title, hint, bars: outcome.bars(...figure) });
  return {
    blocks: [...outcome.tables(COLUMNS), NOTE],
    targets: [
      atLeast('Hot: rate, to redis-semaphore', outcome.ratio('rate', 'redis-semaphore'), 1),
      atMost('Hot: longest wait, to redis-semaphore', outcome.ratio('longestWaitMs', 'redis-semaphore'), 1 / 8),
      atLeast('Hot: smallest share of turns', outcome.figure('relatch', 'smallestShare'), 0.15, percent),
      atMost('Hot: lost updates', outcome.figure('relatch', 'lostUpdates'), 0, count),
    ],
    panels: [
      panel('4 processes × 16 tasks on one name', 'Turns per second; more is better', 'rate', showRate),
      panel(
        'The longest wait among them',
        'Less is better; ≥ marks waits that were cut off',
        'longestWaitMs',
        showWait,
      ),
    ],
    lostUpdates: sum(context.libraries.filter(isOurs).map(lostBy)),
  };
}

module.exports = {
  id: 'hot',
  title: 'Hot: 4 processes × 16 tasks on one name, GET and SET inside',
  admits: isLock,
  run,
};
