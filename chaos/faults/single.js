const { sleep } = require('../../test/support/scope');
const { startServer } = require('../../test/support/server');
const { LEASE_MS } = require('../settings');

/** One server. It is never restarted, because no lock survives the loss of every copy. */
async function startSingle(scope) {
  const server = await startServer(scope);
  return {
    target: { host: server.host, port: server.port },
    nodes: [server],
    servers: [server],
    faults: {
      'scripts flushed': () => server.admin.script('FLUSH'),

      async 'server paused'({ dice }) {
        server.pause();
        await sleep(dice.between(LEASE_MS / 3, LEASE_MS * 1.5));
        server.resume();
      },
    },
  };
}

module.exports = { startSingle };
