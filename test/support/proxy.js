const { once } = require('node:events');
const net = require('node:net');
const { sleep } = require('./scope');
const { HOST } = require('./server');

/** @typedef {{ test(request: string): boolean }} Pattern */

/** A TCP link to a local port, on which faults can be staged. It can stand wherever a server can. */
class FaultyLink {
  host = HOST;
  port = 0;
  /** While true, bytes in both directions vanish. */
  isSilent = false;
  replyDelayMs = 0;
  /** @type {(bytes: Buffer) => Buffer} */
  editReply = (bytes) => bytes;
  #sockets = new Set();
  #traps = [];

  static async start(scope, target) {
    const link = new FaultyLink();
    const listener = net.createServer({ noDelay: true }, (client) => link.#relay(client, target.port));
    await once(listener.listen(0, HOST), 'listening');
    scope.onClose(() => (listener.close(), link.cut()));
    link.port = listener.address().port;
    link.url = `redis://${HOST}:${link.port}`;
    return link;
  }

  /** Breaks every open connection, and ends a silence. */
  cut() {
    this.isSilent = false;
    for (const socket of this.#sockets) socket.destroy();
  }

  /**
   * Lets the next request that matches run, and breaks its connection in place of the reply. Resolves then.
   * @param {Pattern} pattern
   */
  dropReply(pattern = /evalsha/i) {
    return new Promise((resolve) => this.#traps.push({ pattern, resolve, keepsRequest: false }));
  }

  /**
   * Keeps the next request that matches and breaks its connection. Resolves with a function that delivers it.
   * @param {Pattern} pattern
   * @returns {Promise<() => Promise<void>>}
   */
  holdRequest(pattern = /evalsha/i) {
    return new Promise((resolve) => this.#traps.push({ pattern, resolve, keepsRequest: true }));
  }

  #relay(client, port) {
    const server = net.connect({ host: HOST, port, noDelay: true });
    let sprung;
    let delivered = Promise.resolve();
    for (const socket of [client, server]) {
      this.#sockets.add(socket);
      socket.on('error', () => {}).on('close', () => this.#sockets.delete(socket));
    }
    // A client may hang up by itself before the reply comes.
    client.on('close', () => sprung?.keepsRequest || (server.destroy(), sprung?.resolve()));
    server.on('close', () => void delivered.then(() => client.end()));

    client.on('data', (bytes) => {
      if (this.isSilent) return;
      const index = sprung ? -1 : this.#traps.findIndex(({ pattern }) => pattern.test(bytes.toString()));
      if (index >= 0) [sprung] = this.#traps.splice(index, 1);
      if (!sprung?.keepsRequest) return void server.write(bytes);
      client.destroy();
      sprung.resolve(async () => {
        server.write(bytes);
        await once(server, 'data');
      });
    });
    server.on('data', (bytes) => {
      if (sprung) return void (client.destroy(), sprung.resolve());
      if (this.isSilent) return;
      const due = this.replyDelayMs > 0 && sleep(this.replyDelayMs, undefined, { ref: false });
      delivered = Promise.all([delivered, due]).then(() => void client.write(this.editReply(bytes)));
    });
  }
}

module.exports = { FaultyLink };
