import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    globalSetup: 'test/support/prepare-model.ts',
    // The engine starts a worker a core by itself, so test files take turns.
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    reporters: 'verbose',
  },
});
