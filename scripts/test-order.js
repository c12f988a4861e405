// With no timings from an earlier run, jest starts the largest files first, and would end on a short file that runs long.
const { default: Sequencer } = require('@jest/test-sequencer');

const LONGEST = /\/(contract[^/]*|libraries|restricted|deployments|cluster-failover)\.test/;

module.exports = class extends Sequencer {
  sort(tests) {
    return super.sort(tests).toSorted((a, b) => LONGEST.test(b.path) - LONGEST.test(a.path));
  }
};
