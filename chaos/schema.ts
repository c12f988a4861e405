/** Checks a value that came from another process, and throws if it is not a `T`. */
export type Schema<T> = (value: unknown, path: string) => T;

type Fields = Record<string, Schema<unknown>>;
type Parsed<F extends Fields> = { [Name in keyof F]: ReturnType<F[Name]> };

function primitive<T>(expected: string, isValid: (value: unknown) => boolean): Schema<T> {
  return (value, path) => {
    if (!isValid(value)) throw new TypeError(`${path} must be ${expected}, not ${JSON.stringify(value)}`);
    return value as T;
  };
}

export const number = primitive<number>('a finite number', Number.isFinite);
export const boolean = primitive<boolean>('a boolean', (value) => typeof value === 'boolean');
export const string = primitive<string>('a string', (value) => typeof value === 'string');
export const strings = primitive<string[]>(
  'one or more strings',
  (value) => Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === 'string'),
);

export function oneOf<const T extends string>(choices: readonly T[]): Schema<T> {
  return primitive(`one of ${choices.join(', ')}`, (value) => choices.includes(value as T));
}

/** An unknown field is refused, since it may be an optional one that was misspelt. */
export function object<Required extends Fields, Optional extends Fields = Record<never, never>>(
  required: Required,
  optional?: Optional,
): Schema<Parsed<Required> & Partial<Parsed<Optional>>> {
  const known: Fields = { ...required, ...optional };
  return (value, path) => {
    if (typeof value !== 'object' || value === null) throw new TypeError(`${path} must be an object`);
    const fields = value as Record<string, unknown>;
    const unknown = Object.keys(fields).find((name) => !Object.hasOwn(known, name));
    if (unknown !== undefined) throw new TypeError(`${path} has no field called ${unknown}`);
    for (const [name, schema] of Object.entries(known)) {
      if (name in required || fields[name] !== undefined) schema(fields[name], `${path}.${name}`);
    }
    return value as Parsed<Required> & Partial<Parsed<Optional>>;
  };
}
