#!/usr/bin/env node
import { isAgentName } from './agents.ts'
import { answerEvent } from './hook/answer.ts'
import { USAGE } from './hook/usage.ts'
import { localeOf } from './locale.ts'
import { readStdin, writeAll } from './stdio.ts'

function main([agent = '', ...flags]: string[]): number {
  const locale = localeOf(process.env)
  if ([agent, ...flags].some((argument) => argument === '--help' || argument === '-h')) {
    writeAll(1, USAGE[locale])
    return 0
  }
  if (!isAgentName(agent) || flags.some((flag) => flag !== '--user')) {
    writeAll(2, USAGE[locale])
    return 2
  }

  const userWide = flags.length > 0
  const { status, stdout, stderr } = answerEvent(readStdin(), { agent, locale, userWide, platform: process.platform })
  writeAll(1, stdout)
  writeAll(2, stderr)
  return status
}

process.exit(main(process.argv.slice(2)))
