import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, type Socket, type SocketEvents } from '@relatch/core';
import { isErrorReply, isTurnedAway } from './causes';
import { databaseIn } from './client-info';
import { connectCopy, destroy, type NodeRedisClient, PLAIN_REPLIES, socketOf } from './node-redis-copy';

const CLIENT_INFO = ['client', 'info'];
const NOT_OFFERED = /^(NOPERM|ERR)\b/;
/** Some proxies hang up on a command that they do not know. This many hang-ups in a row are not bad luck. */
const HANG_UPS_THAT_MEAN_NO = 3;
const ASK_AGAIN_MS = 60_000;
/** How long an earlier answer waits to be bettered. A copy may be wanted just because the original is silent. */
const PATIENCE_MS = 250;
/** Sooner than any firewall forgets a connection, and later than a short program ends. */
const LEARN_AFTER_MS = 3000;

/**
 * Opens copies in the database that the application has selected. node-redis keeps that private, so the server is
 * asked, on the application's connection. A copy tries the question first, in case a proxy hangs up on it.
 */
export class DatabaseFollower {
  readonly #original: NodeRedisClient;
  readonly #send: (words: string[]) => Promise<unknown>;
  #database: number | undefined;
  #hangsUpUntil = 0;
  #learning: AbortController | undefined;

  constructor(original: NodeRedisClient, send: (words: string[]) => Promise<unknown>) {
    this.#original = original;
    this.#send = send;
  }

  /** `undefined` until the server has been asked. */
  get database(): number | undefined {
    return this.#database;
  }

  /** Asks once while the application's connection is known to work, since a silent one could not be asked. */
  learnSoon(): void {
    if (this.#learning) return;
    this.#learning = new AbortController();
    void this.#learnLater(this.#learning);
  }

  close(): void {
    this.#learning?.abort();
  }

  async open(events: SocketEvents): Promise<Socket> {
    const { copy, mayAsk } = await this.#connect(events.signal);
    try {
      const database = mayAsk ? await this.#ask() : undefined;
      if (database !== undefined && database !== Number(this.#original.options?.database ?? 0)) {
        await copy.sendCommand(['select', `${database}`], PLAIN_REPLIES);
      }
      if (!copy.isReady) throw new Error('the server closed the connection');
      return socketOf(copy, events);
    } catch (failure) {
      void destroy(copy);
      throw failure;
    }
  }

  async #learnLater(learning: AbortController): Promise<void> {
    const { signal } = learning;
    try {
      await sleep(LEARN_AFTER_MS, undefined, { ref: false, signal });
      if (this.#database === undefined && this.#original.isReady)
        await this.open({ signal, onMessage() {}, onClose() {} });
    } catch {
      // The next copy asks again.
    } finally {
      learning.abort();
    }
  }

  async #connect(signal: AbortSignal): Promise<{ copy: NodeRedisClient; mayAsk: boolean }> {
    for (let hangUps = 1; ; hangUps++) {
      const copy = await connectCopy(this.#original, signal);
      if (this.#database !== undefined) return { copy, mayAsk: true };
      if (performance.now() < this.#hangsUpUntil) return { copy, mayAsk: false };
      try {
        await copy.sendCommand(CLIENT_INFO, PLAIN_REPLIES);
        return { copy, mayAsk: true };
      } catch (failure) {
        // The application's connection may have other rights, and a refusal does it no harm.
        if (isErrorReply(failure)) return { copy, mayAsk: true };
        void destroy(copy);
        signal.throwIfAborted();
        if (hangUps >= HANG_UPS_THAT_MEAN_NO) this.#hangsUpUntil = performance.now() + ASK_AGAIN_MS;
      }
    }
  }

  /** Without an earlier answer it waits or fails, since a guess could put locks in the wrong database. */
  async #ask(): Promise<number | undefined> {
    if (this.#database === undefined) await this.#learn();
    else if (this.#original.isReady) {
      await Promise.race([this.#learn().catch(() => {}), sleep(PATIENCE_MS, undefined, { ref: false })]);
    }
    return this.#database;
  }

  async #learn(): Promise<void> {
    const info = await this.#send(CLIENT_INFO).catch((failure: unknown) => {
      if (isTurnedAway(failure) || !NOT_OFFERED.test(messageOf(failure))) throw failure;
    });
    this.#database = Number(databaseIn(info) ?? this.#database ?? this.#original.options?.database ?? 0);
  }
}
