import type { ExceededLimit, LimitName, UnreadableText } from '../../analysis/index.ts'
import type { Message } from '../../text/message.ts'
import { defineBuiltInRule, type Violation } from '../rule.ts'
import { sentences } from '../wording.ts'

/** A program, a few options with their values, and the two words that may be its subcommand. */
const CALL = /\b(git|gh)(?:\.exe)?(?=(?:\s+(?:-[cCR]\s+\S+|-\S+)){0,8}[\s-]+([a-z-]+)(?:\s+([a-z]+))?)/g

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

export const unreadable = defineBuiltInRule({
  id: 'unreadable',
  on: [],
  decision: 'deny',
  label: { en: 'Unreadable commands', zh: '无法解析的命令' },
  help: {
    en: 'A git or gh command that does not parse, or input past a limit.',
    zh: '无法解析的 git 或 gh 命令，或超出限制的输入。',
  },
  message: {
    en: 'This text is not valid Bash, so its git or gh command cannot be judged. Look for an unclosed quote, bracket or block.',
    zh: '这段文本不是合法的 Bash，无法检查其中的 git 或 gh 命令。请查找未闭合的引号、括号或语句块。',
  },
  check: () => 'no',
  checkUnparsed: ({ unreadable: texts, exceeded, guarded }) => [
    ...texts.flatMap((text) => namingGuarded(text, guarded)),
    ...(exceeded ? [pastLimit(exceeded)] : []),
  ],
  examples: {
    yes: ['git push origin "main', 'if true; then git commit -m "fix: x"', `bash -c 'gh pr create "'`],
    no: ['echo "unclosed', 'git log "unclosed', 'git push origin main'],
  },
})

function namingGuarded({ text, start, end }: UnreadableText, guarded: readonly string[]): Violation[] {
  // A quoted value may hold spaces, and `g''it` is git.
  const bare = text.replace(/(?<=-[cC] )(?:"[^"\n]{1,256}"|'[^'\n]{1,256}')/g, '_').replace(/\\\r?\n|['"\\]/g, '')
  for (const [, program, subcommand, action] of bare.matchAll(CALL)) {
    const names = [`${program} ${subcommand}`, `${program} ${subcommand} ${action === 'new' ? 'create' : action}`]
    const option = names.find((name) => guarded.includes(name))
    if (option) return [{ at: { start, end }, option }]
  }
  return []
}

function pastLimit({ name, maximum, start, end }: ExceededLimit): Violation {
  const advice = { en: 'Split it into smaller calls.', zh: '请拆分成几次较小的调用。' }
  return { at: { start, end }, message: sentences(LIMITS[name](maximum.toLocaleString('en')), advice) }
}
