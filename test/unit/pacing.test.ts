import { paced } from '../../packages/adapters/src/node-redis-pacing';
import { nextTurn } from '../../packages/core/src/base/clock';

test('replies to large calls come a turn apart, and others at once', async () => {
  const send = paced(async ({ key }) => key);
  const heard = [];
  const ask = async (key, size) => heard.push(await send({ key, words: Array(size).fill('word') }));
  const all = Promise.all([ask('first', 100), ask('second', 100), ask('third', 100), ask('small', 5)]);
  await nextTurn();
  expect(heard.toSorted()).toEqual(['first', 'small']);
  await all;
  expect(heard.slice(2)).toEqual(['second', 'third']);
});
