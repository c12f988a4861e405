const { number } = require('../report/format');
const { atLeast } = require('../report/targets');
const trials = require('../trials');
const { compare } = require('./comparison');

const showRate = ({ rate }) => number(rate);

async function run(context) {
  const outcome = await compare(context, trials.spread);
  const nodePeers = context.libraries.filter(({ role, isJava }) => role === 'peer' && !isJava);
  const toFastestPeer = Math.min(...nodePeers.map(({ id }) => outcome.ratio('rate', id)).filter(Number.isFinite));
  const hint = 'Lock and unlock cycles per second; more is better';
  return {
    blocks: [outcome.table('Cycles per second', showRate)],
    targets: [atLeast('Spread: rate, to the fastest Node peer', toFastestPeer, 1.7)],
    panels: [
      { title: '256 tasks on fresh names', hint, bars: outcome.bars('rate', showRate) },
      { title: 'The same through a 1 ms link', hint, bars: outcome.bars('rate', showRate, 'link') },
    ],
  };
}

module.exports = { id: 'spread', title: 'Spread: 256 tasks, each on fresh names', admits: () => true, run };
