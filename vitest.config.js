import { defineConfig } from 'vitest/config';

/** Files share a worker's modules, as loading the source anew for each takes a sixth of the time. */
const quick = { include: ['test/**/*.test.ts'], testTimeout: 120_000, maxWorkers: '100%', isolate: false };

/** The checks that need the shared data, a browser, Python or an install. */
const ci = { include: ['test/ci/*.ci.ts'], testTimeout: 1_800_000, hookTimeout: 900_000, maxWorkers: 2 };

export default defineConfig(({ mode }) => ({ test: mode === 'ci' ? ci : quick }));
