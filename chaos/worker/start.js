// The libraries are loaded before the TypeScript hook, which would double a worker's start-up time.
require('../../dist');
require('../../test/support/clients').libraryOf(process.argv[2]);
require('tsx/cjs');
require('./main.ts');
