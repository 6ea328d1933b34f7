import type { ExceededLimit, LimitName, UnreadableText } from '../../analysis/index.ts'
import type { Message } from '../../text/message.ts'
import { defineBuiltInRule, type UnparsedInput, type Violation } from '../rule.ts'
import { sentences } from '../wording.ts'

const LIMITS: Readonly<Record<LimitName, (maximum: string) => Message>> = {
  size: (maximum) => ({
    en: `The command is past the size limit of ${maximum} characters (4 MiB).`,
    zh: `命令超过了 ${maximum} 个字符（4 MiB）的大小限制。`,
  }),
  nesting: (maximum) => ({
    en: `The command is past the limit of ${maximum} levels of nesting.`,
    zh: `命令超过了 ${maximum} 层的嵌套限制。`,
  }),
  shells: (maximum) => ({
    en: `The command is past the limit of ${maximum} nested eval or -c.`,
    zh: `命令超过了 ${maximum} 层 eval 或 -c 的限制。`,
  }),
  work: (maximum) => ({
    en: `Following the command is past the limit of ${maximum} steps.`,
    zh: `分析此命令超过了 ${maximum} 步的限制。`,
  }),
}

const notValid = (shell: string): Message => ({
  en: `This text is not valid ${shell}, so a guarded command in it cannot be judged. Look for an unclosed quote, bracket or block.`,
  zh: `这段文本不是合法的 ${shell}，无法检查其中受守卫的命令。请查找未闭合的引号、括号或语句块。`,
})

export const unreadable = defineBuiltInRule({
  id: 'unreadable',
  on: [],
  decision: 'deny',
  label: { en: 'Unreadable commands', zh: '无法解析的命令' },
  help: {
    en: 'A guarded command that does not parse, or input past a limit.',
    zh: '无法解析的受守卫命令，或超出限制的输入。',
  },
  message: notValid('Bash'),
  check: () => 'no',
  checkUnparsed: (input) => [
    ...input.unreadable.flatMap((text) => inText(text, input)),
    ...(input.exceeded ? [pastLimit(input.exceeded)] : []),
  ],
  examples: {
    yes: ['git push origin "main', 'if true; then git commit -m "fix: x"', `bash -c 'gh pr create "'`],
    no: ['echo "unclosed', 'git log "unclosed', 'git push origin main'],
  },
})

function inText({ text, shell, start, end }: UnreadableText, input: UnparsedInput): Violation[] {
  const option = input.guardedCommandIn(text)
  return option === undefined ? [] : [{ at: { start, end }, option, message: notValid(shell ?? input.shell) }]
}

function pastLimit({ name, maximum, start, end }: ExceededLimit): Violation {
  const advice = { en: 'Split it into smaller calls.', zh: '请拆分成几次较小的调用。' }
  return { at: { start, end }, message: sentences(LIMITS[name](maximum.toLocaleString('en')), advice) }
}
