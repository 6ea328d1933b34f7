#!/usr/bin/env node
// Like the hook, the command line would take longer to compile than to do most of its jobs.
import { loadCached } from './code-cache.ts'
import type * as Cli from './main.ts'

const [command, topic] = process.argv.slice(2)
if ((command === 'help' ? topic : command) === 'review') {
  await import(new URL('gitkeel-review.js', import.meta.url).href)
} else {
  const cli = {} as typeof Cli
  const saveCache = loadCached(`${import.meta.dirname}/../bin/cli-main.cjs`, cli)
  cli.main()
  // These two run at each commit. The others only use the cache, so a dry run writes nothing and `uninstall` leaves none.
  if (command === 'check' || command === 'lint') saveCache?.(cli.warmUp)
}
