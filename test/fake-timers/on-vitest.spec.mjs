import { createRequire } from 'node:module';
import { test, vi } from 'vitest';

const { defineScenes } = createRequire(import.meta.url)('./scenes.js');

defineScenes(test, {
  install: () => vi.useFakeTimers(),
  advance: (ms) => vi.advanceTimersByTimeAsync(ms),
  uninstall: () => vi.useRealTimers(),
});
