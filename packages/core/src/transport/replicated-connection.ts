import type { Call, Outcome } from './call';
import type { Connection } from './connection';
import type { ScriptReply } from './operation';

/** The steps of a round, which the owner of the connection supplies. */
export interface RoundSteps {
  /** An open connection that leads to the master. */
  connect(call: Call): Promise<Connection>;
  send(connection: Connection, call: Call): Promise<ScriptReply>;
  /** Checks the round's `last` report, waits for the replicas if `hasWrite`, and resolves with why the writes do not count, if they do not. */
  confirm(connection: Connection, last: ScriptReply, hasWrite: boolean): Promise<Error | undefined>;
}

interface QueuedCall {
  readonly call: Call;
  readonly resolve: (outcome: Outcome) => void;
  readonly reject: (failure: unknown) => void;
}

/**
 * Runs durable calls in rounds. WAIT vouches only for the connection that wrote, and blocks it, so the calls that
 * arrive during one WAIT share the next.
 */
export class ReplicatedConnection {
  #queued: QueuedCall[] = [];
  #isRunning = false;

  constructor(private readonly steps: RoundSteps) {}

  run(call: Call): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      this.#queued.push({ call, resolve, reject });
      if (!this.#isRunning) void this.#runRounds();
    });
  }

  async #runRounds(): Promise<void> {
    this.#isRunning = true;
    for (let next = this.#queued[0]; next; next = this.#queued[0]) {
      let round: QueuedCall[] | undefined;
      try {
        const connection = await this.steps.connect(next.call);
        await this.#runRound(connection, (round = this.#queued.splice(0)));
      } catch (failure) {
        for (const { reject } of round ?? this.#queued.splice(0)) reject(failure);
      }
    }
    this.#isRunning = false;
  }

  async #runRound(connection: Connection, round: QueuedCall[]): Promise<void> {
    const sent = round.map(({ call, reject }) => this.steps.send(connection, call).catch(reject));
    const answered = (await Promise.all(sent)).flatMap((reply, index) =>
      reply ? [{ reply, ...(round[index] as QueuedCall) }] : [],
    );
    const last = answered.at(-1)?.reply;
    if (!last) return;
    const hasWrite = answered.some(({ call, reply }) => call.hasDurableWrite(reply.results));
    const objection = await this.steps.confirm(connection, last, hasWrite);
    for (const { reply, resolve } of answered) resolve({ ...reply, objection });
  }
}
