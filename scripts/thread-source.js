// Bundles the renewal thread into one string, for the build and for the tests that run on the sources.
const { buildSync } = require('esbuild');

/** The value of the constant that `leases/thread-source.ts` declares. */
function threadSource() {
  const { outputFiles } = buildSync({
    entryPoints: [`${__dirname}/../packages/core/src/thread/main.ts`],
    bundle: true,
    minify: true,
    platform: 'node',
    target: 'node20',
    write: false,
  });
  return outputFiles[0].text;
}

module.exports = { threadSource };
