// What `Driver.open` must do, if there is one.
import assert from 'node:assert/strict';
import type { Driver, Socket } from '@relatch/core';
import { type Checks, evaluate, eventually, type Trial } from './trial';

interface Opened {
  readonly driver: Driver;
  readonly key: string;
  readonly socket: Socket;
  readonly heard: { readonly messages: string[][]; hasClosed: boolean };
  readonly abort: () => void;
}

function withSocket(check: (opened: Opened) => Promise<void>): (trial: Trial) => Promise<void> {
  return async (trial) => {
    const { driver, key } = await trial.driver();
    if (!driver.open) return;
    const closer = new AbortController();
    const abort = () => closer.abort();
    trial.signal.addEventListener('abort', abort);
    const heard: Opened['heard'] = { messages: [], hasClosed: false };
    // A socket does not keep the process alive while the check waits for it.
    const keepAlive = setInterval(() => {}, 1000);
    try {
      const socket = await driver.open(driver.masterOf?.(key) ?? '', {
        signal: closer.signal,
        onMessage: (channel, message) => heard.messages.push([channel, message]),
        onClose: () => (heard.hasClosed = true),
      });
      await check({ driver, key, socket, heard, abort });
    } finally {
      clearInterval(keepAlive);
    }
  };
}

/** Resolves with how many subscribers the key's master has for the channel of that name. */
async function publish({ driver, key }: Opened, message: string): Promise<number> {
  return Number(await evaluate(driver, key, "return redis.call('publish', ARGV[1], ARGV[2])", key, message));
}

export const SOCKET_CHECKS: Checks = {
  'a socket is in the database that send uses': withSocket(async ({ driver, key, socket }) => {
    await evaluate(driver, key, "return redis.call('set', KEYS[1], 'here', 'px', 60000)");
    const reply = await socket.send(['get', key]);
    await evaluate(driver, key, "return redis.call('del', KEYS[1])");
    assert.equal(reply, 'here');
  }),

  'a socket is one connection, which has WAIT and plain errors': withSocket(async ({ key, socket }) => {
    const ids = await Promise.all(Array.from({ length: 10 }, () => socket.send(['client', 'id'])));
    assert.equal(new Set(ids).size, 1);
    assert.ok(Number(await socket.send(['wait', '0', '1'])) >= 0);
    await assert.rejects(socket.send(['evalsha', '0'.repeat(40), '1', key]), { message: /^NOSCRIPT/ });
  }),

  // WAIT on a new connection would confirm writes that no replica has.
  'a socket says when it breaks, and never reconnects': withSocket(async ({ socket, heard }) => {
    const id = String(await socket.send(['client', 'id']));
    await socket.send(['client', 'kill', 'id', id, 'skipme', 'no']).catch(() => {});
    await eventually(async () => {
      const next = await socket.send(['client', 'id']).then(String, () => id);
      assert.ok(next === id || heard.hasClosed, 'It answered from another connection before it called onClose');
      return heard.hasClosed;
    }, 'It did not call onClose');
  }),

  'a socket hears a channel until it unsubscribes': withSocket(async (opened) => {
    const { key, socket, heard } = opened;
    await socket.subscribe(key, false);
    assert.equal(await publish(opened, '0'), 1, 'subscribe resolved before the server had confirmed it');
    await eventually(() => heard.messages.length > 0, 'It did not call onMessage');
    assert.deepEqual(heard.messages, [[key, '0']]);
    await socket.unsubscribe(key, false);
    await eventually(async () => (await publish(opened, '1')) === 0, 'It is still subscribed');
  }),

  'a socket closes when its signal aborts': withSocket(async (opened) => {
    await opened.socket.subscribe(opened.key, false);
    opened.abort();
    await eventually(async () => (await publish(opened, '1')) === 0, 'Its connection is still open');
  }),
};
