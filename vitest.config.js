import { defineConfig } from 'vitest/config';

// `--mode ci` runs the checks that need the shared data, a browser, Python or an install.
export default defineConfig(({ mode }) => ({
  test:
    mode === 'ci'
      ? { include: ['test/ci/*.ci.ts'], testTimeout: 900_000, hookTimeout: 900_000, fileParallelism: false }
      : { include: ['test/**/*.test.ts'], testTimeout: 120_000, maxWorkers: '100%' },
}));
