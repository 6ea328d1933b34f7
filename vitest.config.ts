import { defineConfig } from 'vitest/config'
import { hostVersions } from './test/support/dsh/versions.ts'

// Tests start real shells, hosts and browsers, which a busy machine slows many times over.
const patience = { testTimeout: 120_000, hookTimeout: 300_000 }

const onHost = ['test/dsh/**/*.test.ts', 'test/e2e/{day,dsh-plugin,hard-use,memory}.test.ts']

const hostProjects = hostVersions.map((version) => ({
  test: { ...patience, name: `dsh-${version}`, include: onHost, env: { GITKEEL_TEST_HOST: version } },
}))

export default defineConfig({
  test: {
    // Most tests wait for other processes, so no core needs to be kept free.
    maxWorkers: '100%',
    projects: [
      {
        test: { ...patience, name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/{agents,dsh,e2e,web}/**'] },
      },
      { test: { ...patience, name: 'e2e', include: ['test/e2e/**/*.test.ts'], exclude: onHost } },
      ...hostProjects,
      { test: { ...patience, name: 'web', include: ['test/web/**/*.test.ts'] } },
      {
        test: {
          ...patience,
          name: 'agents',
          include: ['test/agents/**/*.test.ts'],
          globalSetup: 'test/support/agents/install.ts',
        },
      },
    ],
  },
})
