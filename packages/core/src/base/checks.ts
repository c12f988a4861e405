// Checks of arguments. Each returns the value, or throws an error that names it by `label`.
import { MAX_TIMER_MS } from './clock';
import { quote } from './text';

const MAX_NAME_BYTES = 1024;
const MAX_COUNT = 2 ** 31 - 1;

export type Check<T> = (value: unknown, label: string) => T;
type Checked<Checks> = { [Name in keyof Checks]?: Checks[Name] extends Check<infer T> ? T : never };

/** What other lock libraries call our options, and what a slip of the pen makes of them. */
const NEAR_MISSES: readonly (readonly [RegExp, string])[] = [
  [/watchdog/i, 'watchdogTimeoutMs'],
  [/token|ttl/i, 'tokenTtlMs'],
  [/ttl|expir/i, 'ttlMs'],
  [/lease|ttl|expir|duration|lockTimeout/i, 'leaseMs'],
  [/maxBlock|blocked/i, 'maxBlockMs'],
  [/maxHold|atMost/i, 'maxHoldMs'],
  [/minHold|atLeast/i, 'minHoldMs'],
  [/replica.*time/i, 'replicaTimeoutMs'],
  [/replica/i, 'replicas'],
  [/wait|timeout/i, 'waitMs'],
  [/timeout/i, 'commandTimeoutMs'],
  [/grace|timeout/i, 'graceMs'],
  [/prefix/i, 'keyPrefix'],
  [/ssl|^ca$|cert/i, 'tls'],
  [/signal/i, 'signal'],
  [/permit|count|limit/i, 'permits'],
];

function describe(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  return Array.isArray(value) ? 'an array' : `${typeof value === 'object' ? 'an' : 'a'} ${typeof value}`;
}

export function number(rule: string, isInRange: (value: number) => boolean): Check<number> {
  return (value, label) => {
    if (typeof value !== 'number') throw new TypeError(`${label} must be a number, not ${describe(value)}.`);
    if (!isInRange(value)) throw new RangeError(`${label} must be ${rule}, not ${value}.`);
    return Math.ceil(value);
  };
}

export const wholeNumber = (least: number) =>
  number(`a whole number from ${least} to 2^31 - 1`, (n) => Number.isInteger(n) && n >= least && n <= MAX_COUNT);

export const lease = number('above 0 and below 2^31 ms', (ms) => ms > 0 && ms <= MAX_TIMER_MS);
export const patience = number('from 0 to Infinity', (ms) => ms >= 0);
export const count = wholeNumber(1);
export const longLease = number('above 0 and below 2^53 ms', (ms) => ms > 0 && ms <= Number.MAX_SAFE_INTEGER / 2);

export const text: Check<string> = (value, label) => {
  if (typeof value !== 'string') throw new TypeError(`${label} must be a string, not ${describe(value)}.`);
  return value;
};

/** Text that is stored in Redis. In UTF-8 every lone surrogate becomes U+FFFD, so different strings would collide. */
export const storedText: Check<string> = (value, label) => {
  const given = text(value, label);
  if (given.isWellFormed()) return given;
  throw new RangeError(`${label} must be well-formed Unicode, but has a lone surrogate. Was it cut inside an emoji?`);
};

const shortText =
  (leastBytes: 0 | 1): Check<string> =>
  (value, label) => {
    const given = storedText(value, label);
    // No character takes more than three bytes, so most names need no count.
    if (given.length < leastBytes || (given.length * 3 > MAX_NAME_BYTES && Buffer.byteLength(given) > MAX_NAME_BYTES)) {
      throw new RangeError(`${label} must be ${leastBytes} to 1,024 bytes long, not ${Buffer.byteLength(given)}.`);
    }
    return given;
  };

export const name = shortText(1);
export const note = shortText(0);

export const signal: Check<AbortSignal> = (value, label) => {
  if (typeof (value as Partial<AbortSignal> | null)?.throwIfAborted === 'function') return value as AbortSignal;
  throw new TypeError(`${label} must be an AbortSignal, such as controller.signal, not ${describe(value)}.`);
};

export function callback(value: unknown, call: string): void {
  if (typeof value !== 'function') throw new TypeError(`${call} takes a function first, not ${describe(value)}.`);
}

/** Reads each option once, be it inherited or a getter, and checks it. One that is `undefined` counts as absent. */
export function checkOptions<Checks extends Record<string, Check<unknown>>>(
  options: unknown,
  checks: Checks,
  call: string,
): Checked<Checks> {
  if (options === undefined) return {};
  if (typeof options !== 'object' || options === null || Array.isArray(options) || 'aborted' in options) {
    throw new TypeError(`${call} takes its options as an object: { ${Object.keys(checks).join(', ')} }.`);
  }
  for (const option of namesIn(options)) if (!Object.hasOwn(checks, option)) throw unknownOption(option, checks, call);
  const checked: Record<string, unknown> = {};
  for (const option in checks) {
    const value = (options as Record<string, unknown>)[option];
    if (value !== undefined) checked[option] = checks[option]?.(value, option);
  }
  return checked as Checked<Checks>;
}

/** The object's own keys, and the values and getters that it inherits, but not its methods. No getter is called. */
function namesIn(options: object): string[] {
  const names = Object.keys(options);
  let parent: object | null = Object.getPrototypeOf(options);
  for (; parent && parent !== Object.prototype; parent = Object.getPrototypeOf(parent)) {
    for (const [key, property] of Object.entries(Object.getOwnPropertyDescriptors(parent))) {
      // An object from another realm, such as a test runner's, ends in an Object.prototype that is not ours.
      if (key === '__proto__') continue;
      if ('get' in property || (property.enumerable && typeof property.value !== 'function')) names.push(key);
    }
  }
  return names;
}

function unknownOption(option: string, checks: object, call: string): TypeError {
  const meant = NEAR_MISSES.find(([pattern, right]) => right in checks && pattern.test(option))?.[1];
  const hint = meant ? `Did you mean ${meant}?` : `It has ${Object.keys(checks).join(', ')}.`;
  return new TypeError(`${call} has no option ${quote(option)}. ${hint}`);
}
