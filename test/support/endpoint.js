const { once } = require('node:events');
const net = require('node:net');
const { HOST } = require('./server');

/** Enough for any handshake. */
const GREETING_BYTES = 512;

/** @typedef {'reset' | 'silence'} BlockMode Whether a connection is broken, or its bytes vanish. */

/**
 * An address in front of a server, like a DNS name or a load balancer. It can stand wherever a server can.
 * It acts on whole connections. For faults in single requests and replies there is `FaultyLink`.
 */
class Endpoint {
  host = HOST;
  port = 0;
  url = '';
  #target;
  #flows = new Set();
  #block;

  /** @param {{ port: number }} [target] Connections are refused until there is one. */
  static async start(scope, target) {
    const endpoint = new Endpoint();
    const listener = net.createServer({ noDelay: true }, (client) => endpoint.#accept(client));
    await once(listener.listen(0, HOST), 'listening');
    scope.onClose(() => (listener.close(), endpoint.cut()));
    endpoint.port = listener.address().port;
    endpoint.url = `redis://${HOST}:${endpoint.port}`;
    endpoint.switchTo(target);
    return endpoint;
  }

  /** Only new connections go there. */
  switchTo(target) {
    this.#target = target;
  }

  /** Breaks every open connection. */
  cut() {
    for (const flow of this.#flows) flow.end();
  }

  /** Silences the open connections, as a firewall does that has dropped their state. New ones work. */
  forget() {
    for (const flow of this.#flows) flow.isSilent = true;
  }

  /**
   * Blocks open and new connections until `heal`.
   * @param {BlockMode} mode
   * @param {(greeting: string) => boolean} [matches] Chooses them by the first bytes that they sent. By default, all.
   */
  block(mode, matches = () => true) {
    this.#block = { mode, matches };
    for (const flow of this.#flows) this.#screen(flow);
  }

  /** Ends a block. Connections that were silenced or forgotten have lost bytes, so they are broken. */
  heal() {
    this.#block = undefined;
    for (const flow of this.#flows) if (flow.isSilent) flow.end();
  }

  #screen(flow) {
    if (!this.#block?.matches(flow.greeting)) return;
    flow.isSilent = true;
    if (this.#block.mode === 'reset') flow.end();
  }

  #accept(client) {
    if (!this.#target) return void client.destroy();
    const server = net.connect({ host: HOST, port: this.#target.port, noDelay: true });
    const flow = {
      greeting: '',
      isSilent: false,
      end: () => (this.#flows.delete(flow), client.destroy(), server.destroy()),
    };
    this.#flows.add(flow);
    client.on('data', (bytes) => {
      if (flow.greeting.length >= GREETING_BYTES) return;
      flow.greeting += bytes.toString('latin1', 0, GREETING_BYTES);
      this.#screen(flow);
    });
    for (const [from, to] of [
      [client, server],
      [server, client],
    ]) {
      from.on('error', () => {});
      from.on('data', (bytes) => flow.isSilent || to.write(bytes));
      from.on('close', () => {
        // A silent network does not pass on the news that one side has closed, either.
        if (!flow.isSilent) to.destroySoon();
        if (to.destroyed) flow.end();
      });
    }
  }
}

module.exports = { Endpoint };
