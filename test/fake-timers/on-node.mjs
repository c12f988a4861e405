import { mock, test } from 'node:test';
import { defineScenes } from './scenes.js';

defineScenes(test, {
  install: () => mock.timers.enable(),
  advance: (ms) => mock.timers.tick(ms),
  uninstall: () => mock.timers.reset(),
});
