import { messageOf, type Shortfall } from './failures';
import { encode, type Operation, type ReplicaCheck, type Script } from './script';

/** What came of a {@link Call}. */
export interface Outcome {
  /** `INFO replication`, if it was asked for and the server would say. */
  readonly report: string | undefined;
  /** One for each operation; none if a guard declined to run them. */
  readonly results: unknown[];
  /** Why the writes among the results do not count. */
  shortfall?: Shortfall;
}

/** Operations of one script, for one master, that travel as one command. */
export class Call {
  /** Whether the server may have run it more than once. */
  wasResent = false;
  readonly onResend = () => void (this.wasResent = true);

  constructor(
    readonly script: Script,
    readonly key: string,
    readonly operations: readonly Operation[],
    /** Whether any operation counts only once replicas have it. */
    readonly isDurable: boolean,
    readonly isSharded: boolean,
  ) {}

  /** Runs by EVALSHA, and by EVAL if the server does not know the script. */
  async run(send: (words: string[]) => Promise<unknown>, check: ReplicaCheck): Promise<Outcome> {
    const words = encode(this.script, this.operations, this.isSharded, check);
    let reply: unknown;
    try {
      reply = await send(words);
    } catch (failure) {
      if (!messageOf(failure).startsWith('NOSCRIPT')) throw failure;
      reply = await send(['eval', this.script.source, ...words.slice(2)]);
    }
    if (!Array.isArray(reply)) throw new Error(`ERR the script's reply was ${String(reply)}; is a MULTI open?`);
    const report: unknown = reply.shift();
    return { report: typeof report === 'string' && report !== '0' ? report : undefined, results: reply };
  }
}
