import { mapValue, templateOf } from '../../analysis/index.ts'
import { type Call, textOf } from '../../git/call.ts'
import { COMMANDS_WITH_TEXT, mayHaveText, type PublishedText, publishedTextsOf } from '../../git/published-text.ts'
import type { Message } from '../../text/message.ts'
import { garblingOf } from '../mangling/arrival.ts'
import type { Slip } from '../../text/slip.ts'
import { type Suspect, suspectsIn } from '../mangling/suspects.ts'
import { defineBuiltInRule, type Violation } from '../rule.ts'
import { enumerate, sentences } from '../wording.ts'

const HARMS: Readonly<Record<Slip['kind'], (written: Message) => Message>> = {
  'code-span': ({ en, zh }) => ({
    en: `The shell would run ${en} as a command, and put its output in the text. If that is meant, write $(...).`,
    zh: `shell 会把 ${zh} 当作命令执行，并把输出放进文本。如确有此意，请写成 $(...)。`,
  }),
  escape: ({ en, zh }) => ({
    en: `The shell reads the backticks of ${en} as escapes, and drops them.`,
    zh: `shell 会把 ${zh} 中的反引号当作转义符并丢弃。`,
  }),
  variable: ({ en, zh }) => ({
    en: `The shell would replace ${en} with a variable's value, or with nothing. If that is meant, set the variable in this call.`,
    zh: `shell 会把 ${zh} 替换为变量的值或空串。如确有此意，请在本次调用中为其赋值。`,
  }),
  quotes: ({ en, zh }) => ({ en: `The shell drops the quotes of ${en}.`, zh: `shell 会丢弃 ${zh} 的引号。` }),
}

const QUOTE_DELIMITER: Message = {
  en: "To keep it as text, quote the heredoc's delimiter, as in <<'EOF'.",
  zh: "如要保留原文，请给 heredoc 的定界符加上引号，如 <<'EOF'。",
}

const ESCAPE: Message = {
  en: 'To keep it as text, escape it or use single quotes.',
  zh: '如要保留原文，请对其转义或改用单引号。',
}

export const mangledText = defineBuiltInRule({
  id: 'mangled-text',
  on: COMMANDS_WITH_TEXT,
  decision: 'deny',
  label: { en: 'Mangled text', zh: '被 shell 改写的文本' },
  help: {
    en: 'A message, title or body that the shell would change.',
    zh: '提交信息、标题或正文会被 shell 改写。',
  },
  message: { en: 'The shell would change this text.', zh: 'shell 会改写这段文本。' },
  mayApply: mayHaveText,
  check(call, context) {
    const texts = publishedTextsOf(call, context.git).filter(({ isProse }) => isProse)
    if (texts.length === 0) return 'no'
    return [
      ...suspectsIn(texts, call.invocation, context).map(bySlips),
      ...texts.flatMap((text) => byArrival(text, call)),
    ]
  },
  examples: {
    yes: [
      'git commit -m "fix: make `parse` accept blanks"',
      'git tag -a v2 -m "It now costs $5"',
      'gh issue comment 7 -F - <<EOF\nNothing explains `env`.\nEOF',
      String.raw`gh pr edit 7 --body "## Why\n\nIt was slow."`,
      "git commit -m @'\nfix: retry\n'@",
    ],
    no: [
      "git commit -m 'fix: make `parse` accept blanks'",
      'git commit -m "chore: save the state of $(date)"',
      'git tag -a v2 -m "Release $VERSION"',
      String.raw`git commit -m 'fix: read \n as the end of a record'`,
    ],
  },
})

function bySlips({ string, source, isInCommand }: Suspect): Violation {
  const { slips, edits, isHeredoc } = string
  const harms = [...new Set(slips.map(({ kind }) => kind))].map((kind) => {
    const written = slips.filter((slip) => slip.kind === kind).map(({ start, end }) => source.slice(start, end))
    return HARMS[kind](enumerate([...new Set(written)].filter((text) => text !== '``')))
  })
  const message = sentences(...harms, isHeredoc ? QUOTE_DELIMITER : ESCAPE)
  return isInCommand ? { at: slips[0]!, message, correction: { rewrite: { within: string, edits } } } : { message }
}

function byArrival({ value, argument, inFile }: PublishedText, { invocation }: Call): Violation[] {
  // With nothing to read, a dash only stands in for an empty text.
  if (textOf(value) === '-' && invocation.inheritsInput) return []
  const { message, mend } = (!value.fromDisk && garblingOf(templateOf(value), inFile)) || {}
  if (!message) return []
  if (!mend || inFile) return [{ at: argument, message }]
  return [{ at: argument, message, correction: { replace: [[argument, mapValue(argument, mend)]] } }]
}
