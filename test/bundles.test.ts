// An application that esbuild has bundled runs the main job, in a folder that has no node_modules.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { scratchDirectory } from './support/server';
import { scenesFor } from './support/stage';

const scene = scenesFor(['ioredis']);
const FORMATS = {
  cjs: { extension: 'cjs', js: '' },
  esm: {
    extension: 'mjs',
    js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);",
  },
};
const WITHOUT_OWN_CLIENT = ['@redis/client'];

/** Tasks of two clients add to a number, through a helper that re-enters. */
const MAIN_JOB = `
  import { createLockClient } from '../dist';
  (async () => {
    const clients = [createLockClient(connection), createLockClient(connection)];
    let total = 0;
    async function add(locks) {
      await locks.getLock('k').lock();
      const before = total;
      await new Promise((resolve) => setTimeout(resolve, 2));
      total = before + 1;
      await locks.getLock('k').unlock();
    }
    await Promise.all([...clients, ...clients].map((locks) => locks.getLock('k').withLock(() => add(locks))));
    await Promise.all(clients.map((locks) => locks.shutdown()));
    connection.disconnect?.();
    console.log(total);
  })();`;

/** Resolves with what it prints, and whether it contains `@redis/client`. */
async function runBundle(stage, format, prelude, external = []) {
  const { extension, js } = FORMATS[format];
  const outfile = `${scratchDirectory(stage)}/app.${extension}`;
  const stdin = { contents: prelude + MAIN_JOB, resolveDir: __dirname };
  const settings = { bundle: true, minify: true, metafile: true, platform: 'node' };
  const { metafile } = await build({ ...settings, stdin, outfile, format, external, banner: { js } });
  const env = { ...process.env, NODE_PATH: '' };
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [outfile], { env, timeout: 45_000 });
  return [stdout + stderr, Object.keys(metafile.inputs).some((path) => path.includes('@redis/client'))];
}

const byUrl = (stage) => `const connection = '${stage.target.url}';`;

describe.each(Object.keys(FORMATS))('as %s', (format) => {
  scene('with a URL', async (stage) => {
    expect(await runBundle(stage, format, byUrl(stage))).toEqual(['4\n', true]);
  });

  scene("with its own Redis client, and without Relatch's", async (stage) => {
    const prelude = `import { Redis } from 'ioredis'; const connection = new Redis('${stage.target.url}');`;
    expect(await runBundle(stage, format, prelude, WITHOUT_OWN_CLIENT)).toEqual(['4\n', false]);
  });
});

scene('a URL says what is missing from a bundle', async (stage) => {
  await expect(runBundle(stage, 'cjs', byUrl(stage), WITHOUT_OWN_CLIENT)).rejects.toThrow(
    /Error: A Redis URL needs the package @redis\/client/,
  );
});
