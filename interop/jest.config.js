module.exports = {
  ...require('../jest.config'),
  rootDir: '..',
  roots: ['<rootDir>/interop'],
  globalSetup: '<rootDir>/interop/support/setup.js',
  // Each file starts a JVM and a cluster.
  maxWorkers: 2,
};
