// All that the command writes goes through here, so that no text from Redis or the user can steer a terminal.
import { printable } from '@relatch/core';

/** Resolves once the text is written. Its own line breaks are kept, so parts from outside must be escaped already. */
export function print(text: string): Promise<void> {
  return write(process.stdout, `${text.split('\n').map(printable).join('\n')}\n`);
}

export function printJson(value: unknown): Promise<void> {
  return print(JSON.stringify(value, null, 2));
}

/** Writes one line to stderr. Never rejects, as there is nowhere left to report that. */
export function complain(message: string): Promise<void> {
  return prompt(`relatch: ${printable(message)}\n`);
}

export function prompt(text: string): Promise<void> {
  return write(process.stderr, text).catch(() => {});
}

function write(stream: NodeJS.WriteStream, text: string): Promise<void> {
  // The callback gets the error too.
  stream.once('error', () => {});
  return new Promise((resolve, reject) => {
    // EPIPE means that a reader such as `head` has seen all that it wants.
    stream.write(text, (error?: NodeJS.ErrnoException | null) =>
      error && error.code !== 'EPIPE' ? reject(error) : resolve(),
    );
  });
}
