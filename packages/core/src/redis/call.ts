import type { Command, Driver } from '../port';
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
export class Call implements Command {
  words: string[] = [];
  isAlone = false;
  /** Whether the server may have run it more than once. */
  wasResent = false;

  constructor(
    readonly script: Script,
    readonly key: string,
    readonly operations: readonly Operation[],
    /** Whether any operation counts only once replicas have it. */
    readonly isDurable: boolean,
    readonly isSharded: boolean,
  ) {}

  onResend(): void {
    this.wasResent = true;
  }

  /** Runs by EVALSHA, and by EVAL if the server does not know the script. */
  async run(via: Pick<Driver, 'send'>, check: ReplicaCheck): Promise<Outcome> {
    this.words = encode(this.script, this.operations, this.isSharded, check);
    let reply: unknown;
    try {
      reply = await via.send(this);
    } catch (failure) {
      if (!messageOf(failure).startsWith('NOSCRIPT')) throw failure;
      this.words = ['eval', this.script.source, ...this.words.slice(2)];
      reply = await via.send(this);
    }
    if (!Array.isArray(reply)) {
      if (Number.isNaN(Number(reply))) throw new Error(`ERR the script's reply was ${String(reply)}; is a MULTI open?`);
      return { report: undefined, results: [reply] };
    }
    const report: unknown = reply.shift();
    return { report: typeof report === 'string' && report !== '0' ? report : undefined, results: reply };
  }
}
