import { defineConfig } from 'vitest/config'

// Tests start real shells, hosts and browsers, which a busy machine slows many times over.
const patience = { testTimeout: 120_000, hookTimeout: 300_000 }

export default defineConfig({
  test: {
    // Most tests wait for other processes, so no core needs to be kept free.
    maxWorkers: '100%',
    projects: [
      { test: { ...patience, name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/e2e', 'test/web'] } },
      { test: { ...patience, name: 'e2e', include: ['test/e2e/**/*.test.ts'] } },
      { test: { ...patience, name: 'web', include: ['test/web/**/*.test.ts'] } },
    ],
  },
})
