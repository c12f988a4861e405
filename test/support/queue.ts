// All that the tests know of how waiters are queued in Redis.
import { eventually } from './scope';

const queueOf = (name) => `${name}:relatch_queue:{${name}}`;

/** Resolves when `count` places are queued for the lock `name`. */
export function untilQueued(stage, count, name = 'k') {
  return eventually(async () => (await stage.admin.zcount(queueOf(name), '(0', '+inf')) === count);
}

/** Resolves with the places in order, once there are `count` and each one's client has said that it listens. */
export function untilListening(stage, count, name = 'k') {
  return eventually(async () => {
    const flat = await stage.admin.zrange(queueOf(name), 0, -1, 'WITHSCORES');
    const places = flat.flatMap((member, index) => {
      const [holderId, inbox] = member.split(' ').slice(4);
      return index % 2 === 0 && flat[index + 1] > 0 ? [{ holderId, inbox, ticket: Number(flat[index + 1]) }] : [];
    });
    return places.length === count && places.every(({ inbox }) => flat.includes(inbox)) && places;
  });
}

/** Makes the queue take a client to have asked `ms` ago, whatever the speed of the machine. Negative times are allowed. */
export async function setLastAsked(stage, { inbox }, ms, name = 'k') {
  const [seconds, micros] = (await stage.admin.time()).map(Number);
  const placesLapseAt = seconds * 1000 + Math.floor(micros / 1000) - ms + 3000;
  await stage.admin.zadd(queueOf(name), -placesLapseAt, inbox);
}

/** Keeps a queue in which nobody asks from expiring, whatever the speed of the machine. */
export async function persist(stage, name = 'k') {
  expect(await stage.admin.persist(queueOf(name))).toBe(1);
}
