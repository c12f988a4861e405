const { compilePuppet } = require('./java');

/** Compiles before the workers start, so that no test's time limit includes Maven's downloads. */
module.exports = () => void compilePuppet();
