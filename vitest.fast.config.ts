// `npm run test:fast`: the core's tests, less those that run real shells or git by the hundred, or fill a limit.
import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/{analysis,config,git,guard,lint,powershell,report,secrets,syntax}/**/*.test.ts', 'test/*.test.ts'],
    exclude: [
      'test/*/{agreement,exact,limits,property,runs}.test.ts',
      'test/guard/{denials,scripts}.test.ts',
      'test/guard/lost-work/**',
      'test/guard/rules/{direct-push,discard,secret,skip-hooks}.test.ts',
      'test/syntax/zsh.test.ts',
    ],
    // Loading the source anew for each file would take longer than most files' tests.
    isolate: false,
    maxWorkers: '100%',
    testTimeout: 120_000,
  },
})
