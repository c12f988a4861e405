// Checks the whole command line before anything is sent.
import { parseArgs } from 'node:util';
import { messageOf } from '@relatch/core';
import { name as checkName } from '../options';
import { readDuration } from './duration';
import { mention, usageFailure } from './failure';

const FLAGS = {
  url: { type: 'string' },
  prefix: { type: 'string' },
  json: { type: 'boolean' },
  yes: { type: 'boolean', short: 'y' },
  wait: { type: 'string' },
  watchdog: { type: 'string' },
  'at-least': { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

type Flag = keyof typeof FLAGS;

const FLAGS_OF = {
  list: ['url', 'prefix', 'json'],
  show: ['url', 'prefix', 'json'],
  unlock: ['url', 'prefix', 'yes'],
  run: ['url', 'prefix', 'wait', 'watchdog', 'at-least'],
} satisfies Record<string, Flag[]>;

/** What the user asked for. */
export interface Invocation {
  readonly verb: keyof typeof FLAGS_OF;
  /** The lock's name, or the pattern of `list`. */
  readonly name: string;
  readonly url: string;
  readonly prefix: string;
  readonly json: boolean;
  readonly yes: boolean;
  readonly waitMs: number;
  readonly watchdogMs: number | undefined;
  readonly atLeastMs: number;
  /** The program that `run` starts, and its arguments. */
  readonly command: string[];
}

export function readArguments(args: string[], env: NodeJS.ProcessEnv): Invocation | 'help' | 'version' {
  const { values, positionals, afterDashes } = parse(args);
  if (values.help || positionals[0] === 'help') return 'help';
  if (values.version) return 'version';

  const command = positionals[0] === 'run' ? positionals.splice(positionals.length - afterDashes) : [];
  const { prefix = '', json = false, yes = false, url = env.REDIS_URL } = values;
  // As a name it would be printed, or even stored in Redis, password and all.
  if ([...positionals, prefix].some((word) => /rediss?:\/\//i.test(word))) {
    throw usageFailure('A Redis URL goes after --url, or in the variable REDIS_URL.');
  }
  const verb = readVerb(positionals[0]);
  const stray = Object.keys(values).find((flag) => !FLAGS_OF[verb].some((own) => own === flag));
  if (stray) throw usageFailure(`${verb} has no option --${stray}. See relatch --help.`);
  if (verb === 'run' && (positionals.length !== 2 || !command[0])) {
    throw usageFailure('run takes a name, then -- and a command: relatch run NAME -- COMMAND...');
  }
  const name = readName(verb, positionals.slice(1));

  const waitMs = readDuration('--wait', values.wait ?? '0');
  const atLeastMs = readDuration('--at-least', values['at-least'] ?? '0');
  const watchdogMs = values.watchdog === undefined ? undefined : readDuration('--watchdog', values.watchdog);
  if (watchdogMs === 0) throw usageFailure('--watchdog must be above 0.');
  if (!url) throw usageFailure('No server was given. Pass --url redis://host:port, or set the variable REDIS_URL.');
  return { verb, name, url, prefix, json, yes, waitMs, watchdogMs, atLeastMs, command };
}

function parse(args: string[]) {
  // The errors of a strict parse run to several lines and repeat the argument, so a lenient one looks first.
  const { tokens } = parseArgs({ args, options: FLAGS, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { name, rawName, value, inlineValue } = token;
    if (!Object.hasOwn(FLAGS, name)) throw usageFailure(`Unknown option ${mention(rawName)}. See relatch --help.`);
    const takesValue = FLAGS[name as Flag].type === 'string';
    const hasValue = value !== undefined && (inlineValue || !value.startsWith('-'));
    if (takesValue !== hasValue) throw usageFailure(`${rawName} ${takesValue ? 'needs a' : 'takes no'} value.`);
  }
  const dashes = tokens.find(({ kind }) => kind === 'option-terminator');
  const afterDashes = dashes ? args.length - dashes.index - 1 : 0;
  return { ...parseArgs({ args, options: FLAGS, allowPositionals: true }), afterDashes };
}

function readVerb(word: string | undefined): Invocation['verb'] {
  if (word !== undefined && Object.hasOwn(FLAGS_OF, word)) return word as Invocation['verb'];
  const problem = word === undefined ? 'No command was given' : `Unknown command ${mention(word)}`;
  throw usageFailure(`${problem}. Use list, show, unlock or run, or see relatch --help.`);
}

function readName(verb: Invocation['verb'], [name, ...extra]: string[]): string {
  if (verb === 'list') {
    if (extra.length > 0) throw usageFailure('list takes one pattern. Quote it, so that the shell leaves it alone.');
    return name ?? '*';
  }
  if (name === undefined || extra.length > 0) throw usageFailure(`${verb} takes the name of one lock.`);
  try {
    return checkName(name, 'A lock name');
  } catch (error) {
    throw usageFailure(messageOf(error));
  }
}
