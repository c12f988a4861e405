import type { Command, Driver } from '../port';
import type { Settings } from '../settings';
import { now, pause } from '../support/time';
import type { Call, Outcome } from './call';
import { isRefusal, messageOf, noWait, Shortfall } from './failures';
import { Link } from './link';
import { mayBeReplaced, parseReplication, type Replication } from './replication';
import { verdictOf } from './script';

/** Time for Sentinels, a cluster and their clients to agree on a new master once a replica has been promoted. */
export const SETTLE_MS = 3000;
/** Some proxies hang up on a command that they do not know. This many hang-ups in a row are not bad luck. */
const HANG_UPS_THAT_MEAN_NO = 3;
const ASK_AGAIN_FOR_WAIT_MS = 60_000;

interface Job {
  readonly call: Call;
  /** The slot is on its way to this master, which serves it only after ASKING. */
  readonly isAsking: boolean;
  readonly resolve: (outcome: Outcome) => void;
  readonly reject: (failure: unknown) => void;
}

/**
 * Runs calls on a connection of its own to one master, and confirms their writes with WAIT. WAIT vouches only for
 * the connection that wrote, and blocks it, so the application's cannot be used. Calls that arrive during one WAIT
 * share the next.
 */
export class Writer {
  /** Whether the master had a replica when last seen. */
  isReplicated = false;
  /** Whether calls are held up on purpose, rather than by a silent server. */
  isHolding = false;
  #link: Link | undefined;
  #jobs: Job[] = [];
  #isRunning = false;
  #isClosed = false;
  #seen: Replication | undefined;
  #settledAt = 0;
  #hangUps = 0;
  #lacksWaitUntil = 0;

  constructor(
    private readonly driver: Driver,
    private readonly settings: Settings,
    private readonly master: string,
    private readonly degrade: (why: string) => void,
  ) {}

  get lacksWait(): boolean {
    return now() < this.#lacksWaitUntil;
  }

  run(call: Call, isAsking = false): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      this.#jobs.push({ call, isAsking, resolve, reject });
      if (!this.#isRunning) void this.#runRounds();
    });
  }

  close(): void {
    this.#isClosed = true;
    this.#link?.close();
  }

  async #runRounds(): Promise<void> {
    this.#isRunning = true;
    while (this.#jobs.length > 0) {
      try {
        const link = this.#link?.isClosed === false ? this.#link : await this.#connect();
        await this.#round(link, this.#jobs.splice(0));
      } catch (failure) {
        this.#link?.close(failure);
        for (const job of this.#jobs.splice(0)) job.reject(failure);
      }
    }
    this.#isRunning = false;
  }

  async #connect(): Promise<Link> {
    if (now() < this.#settledAt) await this.#holdingUp(pause(this.#settledAt - now()));
    if (this.#isClosed) throw new Error('The lock client is closed');
    const link = (this.#link = new Link(this.driver, this.settings, this.master));
    // Any answer shows that the connection works, so that a hang-up can be put down to WAIT.
    await link.send(['ping']).catch((failure: unknown) => {
      if (link.isClosed || !isRefusal(failure)) throw failure;
    });
    if (this.settings.replicas !== 0 && !this.lacksWait) await this.#probeWait(link);
    // Only now, because a proxy that has no WAIT would also hang up on the application for asking CLIENT INFO.
    if (this.driver.topology === 'address') await this.#followSelect(link);
    return link;
  }

  async #probeWait(link: Link): Promise<void> {
    try {
      await link.send(['wait', '0', '1']);
      this.#hangUps = 0;
    } catch (failure) {
      const isFinal = isRefusal(failure) || (link.isClosed && ++this.#hangUps >= HANG_UPS_THAT_MEAN_NO);
      if (!isFinal) throw failure;
      this.#hangUps = 0;
      this.#lacksWaitUntil = now() + ASK_AGAIN_FOR_WAIT_MS;
      throw new Error('the server has no WAIT command, so the call has to be routed again', { cause: failure });
    }
  }

  /** A copy of a client starts in the configured database, but the application may have selected another since. */
  async #followSelect(link: Link): Promise<void> {
    const info = await link.use(() =>
      this.driver.send({ words: ['client', 'info'], key: '' }).catch((failure: unknown) => {
        if (!isRefusal(failure)) throw failure;
      }),
    );
    const database = / db=(\d+)/.exec(String(info))?.[1];
    const own = database === undefined ? undefined : / db=(\d+)/.exec(String(await link.send(['client', 'info'])))?.[1];
    if (database !== undefined && database !== own) await link.send(['select', database]);
  }

  /** Settles every job. */
  async #round(link: Link, jobs: Job[]): Promise<void> {
    const outcomes = await Promise.all(jobs.map((job) => this.#send(link, job)));
    const unconfirmed: [Job, Outcome][] = [];
    let required = 0;
    try {
      for (const [index, job] of jobs.entries()) {
        const outcome = outcomes[index];
        if (!outcome) continue;
        const replicas = this.#replicasRequired(outcome);
        if (replicas > 0 && job.call.isDurable && outcome.results.some(isWrite)) {
          required = replicas;
          unconfirmed.push([job, outcome]);
        } else job.resolve(outcome);
      }
      const shortfall = required > 0 ? await this.#confirm(link, required) : undefined;
      for (const [job, outcome] of unconfirmed) job.resolve({ ...outcome, shortfall });
    } catch (failure) {
      link.close(failure);
      for (const job of jobs) job.reject(failure);
    }
  }

  async #send(link: Link, { call, isAsking, reject }: Job): Promise<Outcome | undefined> {
    const send = ({ words }: Command) =>
      isAsking ? Promise.all([link.send(['asking']), link.send(words)]).then(([, reply]) => reply) : link.send(words);
    try {
      return await call.run({ send }, 'report');
    } catch (failure) {
      if (messageOf(failure).startsWith('READONLY')) link.close(failure);
      reject(failure);
      return undefined;
    }
  }

  /** Throws if the server may no longer be the master. */
  #replicasRequired({ report }: Outcome): number {
    const { replicas } = this.settings;
    const replication = report === undefined ? undefined : parseReplication(report);
    if (replication) this.#vet(replication);
    this.isReplicated = replication !== undefined && replication.replicas > 0;
    if (replicas !== 'auto') return replicas;
    if (!replication) this.degrade('would not say whether it has replicas');
    else if (this.isReplicated && this.lacksWait) this.degrade('has no WAIT command');
    return this.isReplicated && !this.lacksWait ? 1 : 0;
  }

  /** A master that may have been replaced is believed only if it is still named after a pause. */
  #vet(replication: Replication): void {
    const before = this.#seen;
    this.#seen = replication;
    if (!replication.isMaster) throw new Error('READONLY The server is a read-only replica.');
    if (!mayBeReplaced(replication, before, this.driver.topology)) return;
    this.#settledAt = now() + SETTLE_MS;
    throw new Error('the master has no replica any more, and may have been replaced');
  }

  async #confirm(link: Link, required: number): Promise<Shortfall | undefined> {
    if (this.lacksWait) return noWait();
    const timeoutMs = this.settings.replicaTimeoutMs;
    const confirmed = Number(await this.#holdingUp(link.send(['wait', `${required}`, `${timeoutMs}`], timeoutMs)));
    if (confirmed >= required) return undefined;
    // Perhaps the replicas follow another master by now. A new connection asks where that is.
    link.close();
    return new Shortfall(`${confirmed} of ${required} replicas confirmed it in ${timeoutMs} ms`);
  }

  async #holdingUp<T>(work: Promise<T>): Promise<T> {
    this.isHolding = true;
    try {
      return await work;
    } finally {
      this.isHolding = false;
    }
  }
}

export function isWrite(result: unknown): boolean {
  const verdict = verdictOf(result);
  return verdict !== 'busy' && verdict !== 'failed' && verdict !== 'gone';
}
