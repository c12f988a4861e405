const { threadSource } = require('./scripts/thread-source');

/** Tests of whole programs: the docs' and the examples', bundles, the command, leaks, and other runtimes and test runners. */
const PROGRAMS =
  '/test/((docs|examples|bundles|copies|types|deno|blocked/runtimes|adapters/bun|ownership/memory)\\.test|cli/|recipes/|fake-timers/)';
const isPrograms = process.env.SUITE === 'programs';

module.exports = {
  globals: { RENEWAL_THREAD_SOURCE: threadSource() },
  // Types are the linter's job, so that tests need neither annotations nor a build.
  transform: { '\\.ts$': ['ts-jest', { diagnostics: false }] },
  moduleNameMapper: { '^@relatch/(\\w+)$': '<rootDir>/packages/$1/src' },
  roots: ['<rootDir>/packages', '<rootDir>/test', '<rootDir>/examples'],
  testMatch: ['**/*.test.[jt]s'],
  testPathIgnorePatterns: ['/node_modules/', isPrograms ? `^(?!.*${PROGRAMS})` : PROGRAMS],
  testSequencer: '<rootDir>/scripts/test-order.js',
  testTimeout: 60_000,
  // The tests mostly wait for leases to pass, so more workers than cores still helps.
  maxWorkers: 5,
  maxConcurrency: 20,
};
