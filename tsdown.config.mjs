import { readFileSync } from 'node:fs';
import { defineConfig } from 'tsdown';

// CommonJS only: a second, ESM copy would split the error classes and the ownership state.
const shared = {
  format: 'cjs',
  dts: true,
  fixedExtension: false,
  hash: false,
  // Lets consumers whose `lib` lacks it read the declarations.
  banner: { dts: '/// <reference lib="esnext.disposable" />' },
  checks: { legacyCjs: false, pluginTimings: false },
};

// string-width is ESM only, which Node 20 cannot always require, so the command has it and its dependencies inside.
const INLINED = ['string-width', 'strip-ansi', 'ansi-regex', 'get-east-asian-width'];
const license = readFileSync(new URL('node_modules/string-width/license', import.meta.url), 'utf8');
const notice = `/*! Contains ${INLINED.join(', ')}.\n\n${license}*/`;
const withCommand = {
  ...shared,
  deps: { onlyBundle: INLINED },
  outputOptions: { postFooter: ({ fileName }) => (fileName === 'cli.js' ? notice : '') },
};

const extras = (source) => ({ otel: `${source}/otel.ts`, cli: `${source}/cli/main.ts` });

export default defineConfig([
  { ...shared, cwd: 'packages/core', entry: 'src/index.ts' },
  { ...shared, cwd: 'packages/adapters', entry: 'src/index.ts' },
  { ...withCommand, cwd: 'packages/client', entry: { index: 'src/index.ts', ...extras('src') } },
  // The root package has the other three inside it.
  { ...withCommand, entry: { index: 'packages/index.ts', ...extras('packages/client/src') } },
]);
