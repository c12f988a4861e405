// RESP2, which every server and proxy speaks without a greeting.

const INCOMPLETE = Symbol('incomplete');

/** What comes before a word, by its length. Most are short. */
const HEADS = Array.from({ length: 256 }, (_, length) => headOf(length));

export function encodeCommand(words: readonly string[]): string {
  let command = `*${words.length}`;
  for (const word of words) command = command + (HEADS[word.length] ?? headOf(word.length)) + word;
  command += '\r\n';
  // Counting each word's bytes costs more than the rest, and in ASCII they are its length.
  if (Buffer.byteLength(command) === command.length) return command;
  return `*${words.length}${words.map((word) => headOf(Buffer.byteLength(word)) + word).join('')}\r\n`;
}

function headOf(length: number): string {
  return `\r\n$${length}\r\n`;
}

/** Turns a stream's bytes into replies: strings, numbers, `null`, errors and arrays of those. */
export class ReplyParser {
  #bytes: Buffer = Buffer.alloc(0);
  #at = 0;
  /** The arrays that have begun, outermost first. */
  readonly #open: { readonly items: unknown[]; readonly length: number }[] = [];

  /** Returns the replies that `bytes` complete. Throws if they are not RESP2. */
  feed(bytes: Buffer): unknown[] {
    this.#bytes = Buffer.concat([this.#bytes.subarray(this.#at), bytes]);
    this.#at = 0;
    const replies: unknown[] = [];
    for (let value = this.#next(); value !== INCOMPLETE; value = this.#next()) {
      let array = this.#open.at(-1);
      while (array && array.items.push(value) === array.length) {
        value = this.#open.pop()?.items;
        array = this.#open.at(-1);
      }
      if (!array) replies.push(value);
    }
    return replies;
  }

  /** The next value that has no elements. It opens the arrays that come before it. */
  #next(): unknown {
    for (;;) {
      const [bytes, start] = [this.#bytes, this.#at];
      const lineEnd = bytes.indexOf('\r\n', start);
      if (lineEnd < 0) return INCOMPLETE;
      const [type, line] = [bytes.toString('latin1', start, start + 1), bytes.toString('utf8', start + 1, lineEnd)];
      this.#at = lineEnd + 2;
      if (type === '+') return line;
      if (type === '-') return new Error(line);
      if (!':$*'.includes(type) || !/^-?\d+$/.test(line)) throw new Error('the server does not speak RESP2');
      const number = Number(line);
      if (type === ':') return number;
      if (number < 0) return null;
      if (type === '$') return this.#bulkString(start, number);
      if (number === 0) return [];
      this.#open.push({ items: [], length: number });
    }
  }

  #bulkString(headerAt: number, length: number): string | typeof INCOMPLETE {
    const [start, end] = [this.#at, this.#at + length];
    const isComplete = end + 2 <= this.#bytes.length;
    this.#at = isComplete ? end + 2 : headerAt;
    return isComplete ? this.#bytes.toString('utf8', start, end) : INCOMPLETE;
  }
}
