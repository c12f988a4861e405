// What `Driver.send` must do.
import assert from 'node:assert/strict';
import { type Checks, evaluate } from './trial';

const TEXT = 'é {日本} "\r\n';
/** One of each class that the core tells apart: refused login, missing right, full server and replica. */
const ERRORS = ['WRONGPASS', 'NOAUTH', 'NOPERM', 'OOM', 'READONLY', 'ERR'];

/** An integer may come as its digits. */
function withDigits(reply: unknown): unknown {
  if (Array.isArray(reply)) return Array.from(reply, withDigits);
  return typeof reply === 'number' ? String(reply) : reply;
}

export const COMMAND_CHECKS: Checks = {
  async 'send gives strings, integers, null and arrays'(trial) {
    const { driver, key } = await trial.driver();
    const reply = await evaluate(driver, key, 'return { ARGV[1], -1, 1700000000123, false, {}, { { 0 } } }', TEXT);
    assert.deepEqual(withDigits(reply), [TEXT, '-1', '1700000000123', null, [], [['0']]]);
    assert.equal(withDigits(await evaluate(driver, key, 'return 1')), '1');
  },

  async 'send leaves a string that looks like JSON or a number as it is'(trial) {
    const { driver, key } = await trial.driver();
    const texts = ['{"a":1}', 'true', '007', '12345678901234567890', ''];
    assert.deepEqual(withDigits(await evaluate(driver, key, 'return ARGV', ...texts)), texts);
  },

  async 'send adds no prefix to a key'(trial) {
    const { driver, key } = await trial.driver();
    assert.equal(await evaluate(driver, key, 'return KEYS[1]'), key);
  },

  async 'send gives each of many commands its own reply'(trial) {
    const { driver, key } = await trial.driver();
    const texts = Array.from({ length: 50 }, (_, index) => `reply ${index}`);
    const replies = texts.map((text) => evaluate(driver, key, 'return ARGV[1]', text));
    assert.deepEqual(await Promise.all(replies), texts);
  },

  async "send rejects with the server's own message"(trial) {
    const { driver, key } = await trial.driver();
    await assert.rejects(driver.send({ words: ['evalsha', '0'.repeat(40), '1', key], key }), { message: /^NOSCRIPT/ });
    for (const word of ERRORS) {
      const failing = evaluate(driver, key, 'return { err = ARGV[1] }', `${word} for a check`);
      await assert.rejects(failing, { message: new RegExp(`^${word} `) });
    }
  },

  async 'a description is plain data, for the same topology'(trial) {
    const { driver } = await trial.driver();
    const description = structuredClone(driver.describe?.());
    if (description) assert.equal(description.topology, driver.topology ?? 'address');
  },

  async 'a refused password is not taken for an outage'(trial) {
    if (!trial.subject.connectRefused) return;
    const locks = await trial.locks({}, trial.subject.connectRefused());
    const refusal = { code: 'REDIS_UNAVAILABLE', message: /Redis refused.*name and password/ };
    await assert.rejects(locks.getLock(trial.name).lock(), refusal);
  },
};
