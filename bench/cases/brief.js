const { isNodePeer, isOurs } = require('../libraries');
const trials = require('../trials');
const { compare } = require('./comparison');

async function run(context) {
  const { contentionTables, violations } = await compare(context, trials.brief, { hasLink: false });
  return { blocks: contentionTables(), violations };
}

module.exports = {
  id: 'brief',
  title: 'Brief: the same, with only a `setImmediate` inside',
  admits: (library) => isOurs(library) || isNodePeer(library),
  run,
};
