// A process that relays to a local port and holds back what the server sends. It prints its own port.
const { FaultyLink } = require('../../test/support/proxy');
const { Scope } = require('../../test/support/scope');

void FaultyLink.start(new Scope(), { port: Number(process.argv[2]) }).then((link) => {
  link.replyDelayMs = 1;
  console.log(String(link.port));
});
process.stdin.on('end', () => process.exit()).resume();
