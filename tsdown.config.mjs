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

const extras = (source) => ({ otel: `${source}/otel.ts`, cli: `${source}/cli/main.ts` });

export default defineConfig([
  { ...shared, cwd: 'packages/core', entry: 'src/index.ts' },
  { ...shared, cwd: 'packages/adapters', entry: 'src/index.ts' },
  { ...shared, cwd: 'packages/client', entry: { index: 'src/index.ts', ...extras('src') } },
  // The root package has the other three inside it.
  { ...shared, entry: { index: 'packages/index.ts', ...extras('packages/client/src') } },
]);
