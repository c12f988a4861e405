// Runs a test with Java and Node on the same Redis: on both clients, standalone and on a cluster.
import { startCluster } from '../../test/support/deployments';
import { Scope } from '../../test/support/scope';
import { startServer } from '../../test/support/server';
import { BOTH_CLIENTS, Stage } from '../../test/support/stage';
import { Jvm } from './java';
import { waitForMessage } from './waits';

export { aborted, eventually, failsWith, inParallel, sleep, staysPending } from '../../test/support/stage';

/** Redisson's waiters do not poll. Behind a lease that outlasts the test, only a message can wake them. */
export const LONG_LEASE_MS = 600_000;
/** For tests that wait for renewals. A busy machine may stall for two thirds of it. */
export const SHORT_WATCHDOG = { watchdogTimeoutMs: 3000 };

// Starting these takes seconds, so the tests of a file share them, and keep apart by name.
const shared = new Scope();
const sites = {};
let jvm;
let namesUsed = 0;

beforeAll(async () => {
  jvm = new Jvm(shared);
  const open = async (target) => ({ target, redisson: await jvm.connect(shared, target) });
  [sites.standalone, sites.cluster] = await Promise.all([
    startServer(shared).then(open),
    startCluster(shared, { nodeTimeoutMs: 60_000 }).then(open),
  ]);
});

afterAll(() => shared.close());

class InteropStage extends Stage {
  name = `name-${++namesUsed}`;

  constructor(
    client,
    private site,
  ) {
    super(client);
    this.target = site.target;
  }

  /** A new thread of a Redisson client that has the default timeout. */
  java() {
    return this.site.redisson.newThread();
  }

  /** A Redisson client for this test alone. `via` is where it connects. */
  redisson({ via = this.target, ...options }) {
    return jvm.connect(this, via, options);
  }

  async adminOf(key) {
    return (this.target.nodes ? await this.target.masterOf(key) : this.target).admin;
  }

  async waitForMessage(wait, name = this.name) {
    const admin = await this.adminOf(name);
    const listing = this.target.nodes ? 'SHARDCHANNELS' : 'CHANNELS';
    return waitForMessage(this, wait, async () => (await admin.pubsub(listing, `*${name}*`)).length > 0);
  }
}

export function scene(title, body, { topologies = ['standalone', 'cluster'], clients = BOTH_CLIENTS } = {}) {
  for (const topology of topologies) {
    for (const client of clients) {
      test(`${title} [${client}, ${topology}]`, async () => {
        const stage = new InteropStage(client, sites[topology]);
        try {
          await body(stage, stage.name);
        } finally {
          await stage.close();
        }
      });
    }
  }
}
