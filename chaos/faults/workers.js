// Faults that strike one worker, or its links to the servers. Each resolves once it has been repaired.
const { sleep } = require('../../test/support/scope');
const { LEASE_MS } = require('../settings');
const { isDoneWithin } = require('../support');

/** A worker may have nothing to do for a while, such as during a failover. The fault then does without it. */
const AMBUSH_MS = 3000;

const pastTheLease = (dice) => LEASE_MS + dice.between(300, 800);

/** Runs `strike` while the worker is between a read and its write. */
async function midUpdate(worker, strike) {
  const letGo = worker.holdBackReads();
  await isDoneWithin(AMBUSH_MS, worker.untilMidUpdate());
  strike();
  letGo();
}

/** Sets a trap on each link, and resolves with the first catch. The other traps then match nothing. */
async function trapScript(links, setTrap) {
  let isArmed = true;
  let caught;
  const pattern = { test: (request) => isArmed && /evalsha/i.test(request) && !(isArmed = false) };
  const sprung = Promise.race(links.map((link) => setTrap(link, pattern))).then((result) => (caught = result));
  await isDoneWithin(AMBUSH_MS, sprung);
  isArmed = false;
  return caught;
}

const WORKER_FAULTS = {
  async 'holder killed'({ worker, replace }) {
    await midUpdate(worker, () => void worker.kill());
    await replace();
  },

  async 'holder paused'({ worker, dice }) {
    await midUpdate(worker, () => worker.pause());
    await sleep(pastTheLease(dice));
    worker.resume();
  },

  async 'connections cut'({ links, dice }) {
    for (let cuts = dice.between(1, 4); cuts > 0; cuts--) {
      for (const link of links) link.cut();
      await sleep(dice.between(10, 200));
    }
  },

  async 'replies delayed'({ links, dice }) {
    const delayMs = dice.between(100, LEASE_MS);
    for (const link of links) link.replyDelayMs = delayMs;
    await sleep(LEASE_MS);
    for (const link of links) link.replyDelayMs = 0;
  },

  /** The holders stay, so they must find out by themselves, and before a rival gets in. */
  async 'connections silenced'({ worker, links, dice }) {
    const silenceMs = pastTheLease(dice);
    await midUpdate(worker, () => {
      void worker.call('linger', silenceMs);
      for (const link of links) link.isSilent = true;
    });
    await sleep(silenceMs);
    for (const link of links) link.cut();
  },

  async 'replies dropped'({ links, dice }) {
    for (let drops = dice.between(3, 8); drops > 0; drops--) {
      await trapScript(links, (link, pattern) => link.dropReply(pattern));
    }
  },

  /** The server runs a script long after the client has resent it, or given up. */
  async 'request arrives late'({ links, dice }) {
    const deliver = await trapScript(links, (link, pattern) => link.holdRequest(pattern));
    await sleep(dice.between(100, 1000));
    // The server may have died meanwhile, and then never answers.
    deliver?.().catch(() => {});
  },
};

module.exports = { WORKER_FAULTS };
