// Each gives a function as a build for older runtimes would. The function can use only its arguments and globals.
import { createRequire } from 'node:module';
import { runInThisContext } from 'node:vm';

const require = createRequire(import.meta.url);
const babel = require('@babel/core');
const ts = require('typescript');

const compiler = (compile) => (fn) => runInThisContext(`(() => { ${compile(`const fn = ${fn};`)}; return fn; })()`);
const plugins = [require('@babel/plugin-transform-async-to-generator')];

const COMPILERS = {
  'TypeScript for ES2015': compiler((source) => ts.transpile(source, { target: ts.ScriptTarget.ES2015 })),
  "Babel's asyncToGenerator": compiler((source) => babel.transformSync(source, { plugins, configFile: false }).code),
};

/** Repeats a table for each compiler. */
export function compiled(tableFor) {
  return Object.fromEntries(
    Object.entries(COMPILERS).flatMap(([name, compile]) =>
      Object.entries(tableFor(compile)).map(([title, entry]) => [`${name}, ${title}`, entry]),
    ),
  );
}
