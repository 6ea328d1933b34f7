// What the user should know before a merge, though it does not block one.
import { messageOf } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import type { GitHubCall } from '../call.ts'
import { unpushedNote } from '../checkout.ts'
import { namesOf, type PullCheck } from '../read/checks.ts'
import { readThreads } from '../read/threads.ts'
import type { MergeFacts } from './merge-blockers.ts'

const MAX_LISTED = 5
const MAX_ITEM_LENGTH = 160

export async function mergeWarnings(number: number, pull: MergeFacts, call: GitHubCall): Promise<string[]> {
  const [unpushed, findings, threads] = await Promise.all([
    unpushedNote(call.cwd, pull.headRefName, pull.headRefOid),
    findingsWarning(pull.headRefOid, call),
    readThreads(call.remote, number),
  ])
  const failed = namesOf(pull.statusCheckRollup, 'failed')
  const warnings = [
    unpushed,
    failed && { en: `Failed checks: ${failed}.`, zh: `未通过的检查：${failed}。` },
    findings,
    listed(
      { en: 'Unresolved review threads', zh: '未解决的评审讨论串' },
      threads.flatMap(({ isResolved, path, comments }) => (isResolved ? [] : [`${path}: ${comments[0]?.body}`])),
    ),
  ]
  return warnings.flatMap((warning) => (warning ? [warning[call.locale]] : []))
}

async function findingsWarning(commit: string, call: GitHubCall): Promise<Message | undefined> {
  try {
    const findings = await call.openFindings(call.cwd, commit)
    const items = findings.map(({ severity, file, message }) => `${severity} ${file}: ${message}`)
    return listed({ en: 'Open review findings', zh: '未处理的审查发现' }, items)
  } catch (error) {
    const { en, zh } = messageOf(error)
    return { en: `The review's findings cannot be read: ${en}`, zh: `无法读取审查发现：${zh}` }
  }
}

/** Other people wrote the items, so each is kept to one short line. */
function listed({ en, zh }: Message, items: readonly string[]): Message | undefined {
  if (items.length === 0) return undefined
  const lines = items
    .slice(0, MAX_LISTED)
    .map((item) => `\n- ${item.replace(/[\s\p{Cc}]+/gu, ' ').slice(0, MAX_ITEM_LENGTH)}`)
  return { en: `${en} (${items.length}):${lines.join('')}`, zh: `${zh}（${items.length}）：${lines.join('')}` }
}

/** A skipped check does not block, but it has shown nothing either. */
export function tallyOf(checks: readonly PullCheck[]): Message {
  const passed = checks.filter((check) => check.result === 'SUCCESS').length
  const skipped = checks.filter((check) => check.state === 'passed').length - passed
  return {
    en: `${passed} passed${skipped > 0 ? `, ${skipped} skipped or neutral` : ''}`,
    zh: `${passed} 项通过${skipped > 0 ? `，${skipped} 项跳过或无结论` : ''}`,
  }
}
