import type { Call, Outcome } from './call';
import type { RouteContext } from './dedicated-route';
import type { ScriptReply } from './operation';
import { parseStatus } from './server-status';

/** How long a report is believed. A new replica needs longer than this before it could take over. */
const TRUST_MS = 100;

/**
 * Runs calls on the application's connection. That may reconnect unseen, to a server that has restarted or to another
 * one, so a durable call asks for a report unless one has just come.
 */
export class SharedRoute {
  #trustedUntil = 0;
  #breaks = 0;
  #strayCopies = 0;

  constructor(private readonly context: RouteContext) {}

  /** Whether the connection still owes an answer to a call that was given up. */
  get isSilent(): boolean {
    return this.#strayCopies > 0;
  }

  onBreak(): void {
    this.#trustedUntil = 0;
    this.#breaks++;
  }

  /** Runs a call whose results count whichever server gives them. */
  runUnchecked(call: Call): Promise<ScriptReply> {
    return this.#send(call, undefined);
  }

  /** The outcome has a report unless the last one is still believed. */
  async runDurable(call: Call): Promise<Outcome> {
    const { connector, driver, history } = this.context;
    const [startedAt, breaks] = [connector.clock.now(), this.#breaks];
    if (startedAt >= this.#trustedUntil) {
      const reply = await this.#send(call, history.expectedId());
      // A cluster client may be redirected to any master, so there every call asks.
      if (driver.topology === 'address' && breaks === this.#breaks) this.#trustedUntil = startedAt + TRUST_MS;
      return reply;
    }
    const reply = await this.#send(call, undefined);
    const isSameServer = breaks === this.#breaks && !call.wasResent && connector.clock.now() < startedAt + 2 * TRUST_MS;
    if (isSameServer) return reply;
    this.#trustedUntil = 0;
    return { ...reply, objection: new Error('the answer may be from another server') };
  }

  async fetchReport(like: Call): Promise<string> {
    const { report = '' } = await this.#send(like.forReport(), this.context.history.expectedId(true));
    return report;
  }

  /** Whether the connection leads to the master that was last seen, however late it says so. `undefined` if it does not say. */
  async leadsToMaster(like: Call): Promise<boolean | undefined> {
    const { history } = this.context;
    const { report = '' } = await this.#run(like.forReport(), history.expectedId(true));
    const status = parseStatus(report);
    return status && status.isMaster && status.details?.runId === history.runId;
  }

  #run(call: Call, reportUnless: string | undefined): Promise<ScriptReply> {
    const { driver } = this.context;
    return call.run(driver, {
      isCluster: driver.topology === 'cluster',
      mayEvict: this.context.mayEvict(),
      reportUnless,
    });
  }

  /** Gives the call up after a silence. The application's connection cannot be closed, so its copy may still arrive. */
  #send(call: Call, reportUnless: string | undefined): Promise<ScriptReply> {
    const { connector, driver } = this.context;
    return new Promise((resolve, reject) => {
      const sentAt = connector.clock.now();
      const copy = this.#run(call, reportUnless);
      const silence = connector.timeAnswer(0, () => {
        const onEnd = () => this.#strayCopies--;
        this.#strayCopies++;
        copy.then(onEnd, onEnd);
        call.giveUp(copy);
        driver.refresh(call.key, sentAt);
        reject(new Error('no reply'));
      });
      copy.then(
        (reply) => {
          silence.stop();
          if (silence.silentMs > 0) connector.noteAnswer(connector.clock.now() - sentAt);
          resolve(reply);
        },
        (failure: unknown) => {
          silence.stop();
          reject(failure);
        },
      );
    });
  }
}
