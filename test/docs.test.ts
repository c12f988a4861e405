// Every `ts` block in the docs type-checks against the built package, and runs.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { Stage } from './support/stage';

const root = join(__dirname, '..');
const scratch = join(root, '.cache/snippets');
const pages = ['.', 'docs'].flatMap((folder) =>
  readdirSync(join(root, folder)).flatMap((name) => (name.endsWith('.md') ? [join(folder, name)] : [])),
);
const read = (page) => readFileSync(resolve(root, page), 'utf8');
// The recipes are modules of one application, which recipes/ runs.
const snippetPages = pages.filter((page) => page !== join('docs', 'recipes.md'));
const snippets = snippetPages.flatMap((page) =>
  [...read(page).matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], index) => [
    `${page.replace(/\W/g, '-')}-${index + 1}`,
    code,
  ]),
);

/** The names that snippets take for granted. */
const SURROUNDINGS = `
  import { Redis } from 'ioredis';
  import { createLockClient, type Lock, type LockClient } from 'relatch';
  declare global {
    var redis: Redis, locks: LockClient, lock: Lock, customerId: string;
    var work: (...args: unknown[]) => Promise<void>, addPoints: (customerId: string) => Promise<void>;
  }
  globalThis.redis = new Redis(process.env.REDIS_URL as string);
  globalThis.locks = createLockClient(redis);
  globalThis.lock = locks.getLock('k');
  globalThis.customerId = '42';
  globalThis.work = globalThis.addPoints = async () => {};
  await redis.flushall();
  await import(process.argv[2]);
  console.log('ran');
  process.exit();`;

const stage = new Stage('ioredis');
const node = (...args) =>
  promisify(execFile)(process.execPath, args, {
    cwd: scratch,
    env: { ...process.env, REDIS_URL: stage.target.url },
  }).catch((error) => Promise.reject(new Error(error.stdout + error.stderr)));

beforeAll(async () => {
  await stage.start();
  rmSync(scratch, { recursive: true, force: true });
  mkdirSync(scratch, { recursive: true });
  for (const [name, code] of [...snippets, ['surroundings', SURROUNDINGS]])
    writeFileSync(join(scratch, `${name}.mts`), code);
  const options = '--ignoreConfig --strict --skipLibCheck --module nodenext --target es2022 --types node'.split(' ');
  await node(require.resolve('typescript/bin/tsc'), ...options, ...readdirSync(scratch));
});
afterAll(() => stage.close());

test.each(snippets.map(([name]) => name))('%s runs', async (name) => {
  expect((await node('surroundings.mjs', `./${name}.mjs`)).stdout).toMatch(/ran\n$/);
});

test.each(pages)('the links in %s lead somewhere', (page) => {
  const anchorsOf = (file) =>
    [...read(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = [...read(page).matchAll(/]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
    const file = path ? resolve(root, dirname(page), path) : page;
    return !existsSync(resolve(root, file)) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
