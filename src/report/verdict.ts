import type { Finding, Verdict } from '../guard/verdict.ts'
import type { Message } from '../text/message.ts'
import { DECISIONS, LEVELS } from './labels.ts'
import { plain, printable } from './paint.ts'
import { placer } from '../text/position.ts'
import { commandLine, type ResolvedCommand } from './resolved.ts'
import { paragraph, renderFinding, type TextOptions } from './text.ts'

/** A finding, or without a decision a note that changes no verdict. */
export type Remark = Pick<Finding, 'rule' | 'message' | 'start' | 'end' | 'fix' | 'guidance'> &
  Partial<Pick<Finding, 'decision'>>

const MAX_COMMANDS = 30
const GUIDANCE: Message = { en: 'Guidance', zh: '指引' }

const OUTCOMES: Record<Verdict['decision'], Message> = {
  allow: { en: '✓ Allowed: no rule objects.', zh: '✓ 允许：没有违反任何规则。' },
  ask: { en: "? Needs the user's approval.", zh: '? 需要用户批准。' },
  deny: { en: '✗ Denied.', zh: '✗ 拒绝。' },
}

export function renderOutcome(decision: Verdict['decision'], { locale, paint = plain }: TextOptions): string {
  return paint(['bold', DECISIONS[decision].colour], OUTCOMES[decision][locale])
}

/** A paragraph for each remark with its words marked in `source`, then one with their guidance. */
export function renderRemarks(source: string, remarks: readonly Remark[], options: TextOptions): string[] {
  const { locale, paint = plain, columns } = options
  const place = placer(source)
  const guidance = new Set(remarks.flatMap((remark) => remark.guidance ?? []))
  return [
    ...remarks.map((remark) =>
      renderFinding(
        { ...remark, ...place(remark) },
        remark.decision ? DECISIONS[remark.decision] : LEVELS.note,
        options,
      ),
    ),
    ...(guidance.size > 0
      ? [[paint('bold', GUIDANCE[locale]), ...[...guidance].map((text) => paragraph(text, columns))].join('\n')]
      : []),
  ]
}

/** The commands one to a line, each under its wrapper, with the folder wherever it changes. */
export function renderCommands(commands: readonly ResolvedCommand[], cwd: string, options: TextOptions): string {
  const { locale, paint = plain } = options
  const lines = commands.slice(0, MAX_COMMANDS).map((command, index) => {
    const branch = command.depth === 0 ? '' : paint('dim', `${'  '.repeat(command.depth - 1)}└ `)
    const elsewhere = { en: `  # in ${command.cwd}`, zh: `  # 位于 ${command.cwd}` }[locale]
    return `  ${branch}${printable(commandLine(command))}${command.cwd === (commands[index - 1]?.cwd ?? cwd) ? '' : paint('dim', printable(elsewhere))}`
  })
  const rest = commands.length - lines.length
  if (rest > 0) lines.push(paint('dim', { en: `  and ${rest} more`, zh: `  另有 ${rest} 条` }[locale]))
  return [paint('bold', { en: 'It may run', zh: '可能执行' }[locale]), ...lines].join('\n')
}
