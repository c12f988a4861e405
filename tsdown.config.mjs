import { defineConfig } from 'tsdown';

// CommonJS only: a second, ESM copy would split the error classes and the ownership state.
const shared = {
  format: 'cjs',
  dts: true,
  fixedExtension: false,
  // Lets consumers whose `lib` lacks it read the declarations.
  banner: { dts: '/// <reference lib="esnext.disposable" />' },
  checks: { legacyCjs: false, pluginTimings: false },
};

export default defineConfig([
  ...['core', 'adapters', 'client'].map((name) => ({ ...shared, cwd: `packages/${name}`, entry: 'src/index.ts' })),
  // The root package has the other three inside it.
  { ...shared, entry: { index: 'packages/index.ts' } },
]);
