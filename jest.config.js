const { threadSource } = require('./scripts/thread-source');

module.exports = {
  globals: { RENEWAL_THREAD_SOURCE: threadSource() },
  // Types are the linter's job, so that tests need neither annotations nor a build.
  transform: { '\\.ts$': ['ts-jest', { diagnostics: false }] },
  moduleNameMapper: { '^@relatch/(\\w+)$': '<rootDir>/packages/$1/src' },
  roots: ['<rootDir>/packages', '<rootDir>/test', '<rootDir>/examples'],
  testMatch: ['**/*.test.[jt]s'],
  testTimeout: 60_000,
  // The tests mostly wait for leases to pass, so more workers than cores still helps.
  maxWorkers: 6,
  maxConcurrency: 20,
};
