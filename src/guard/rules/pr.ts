import { type Argument, templateOf, type Value } from '../../analysis/index.ts'
import { piecesOf } from '../../analysis/template.ts'
import { type Call, textOf } from '../../git/call.ts'
import { contentsOf } from '../../git/commit-message.ts'
import type { GitContext } from '../../git/git-context.ts'
import type { Message } from '../../text/message.ts'
import { defineBuiltInRule, type Violation } from '../rule.ts'
import { defaultGuidance } from '../settings.ts'

type Create = Call<'gh pr create'>

type Complaints = Readonly<Record<'missing' | 'blank', Message>>

const TITLE: Complaints = {
  missing: {
    en: 'The pull request has no title. Give one with --title; --fill and the editor do not count.',
    zh: '拉取请求缺少标题。请用 --title 提供；--fill 和编辑器不算。',
  },
  blank: { en: "The pull request's title is blank.", zh: '拉取请求的标题为空。' },
}

const BODY: Complaints = {
  missing: {
    en: 'The pull request has no body. Give one with --body or --body-file; --fill, --template and the editor do not count.',
    zh: '拉取请求缺少正文。请用 --body 或 --body-file 提供；--fill、--template 和编辑器不算。',
  },
  blank: { en: "The pull request's body is blank.", zh: '拉取请求的正文为空。' },
}

/** `## Name`, `**Name**`, `Name:`, or `Name` over a line of dashes. */
const HEADING = /^ {0,3}(?:#{1,6}[ \t](.*)|(?:\*\*|__)(.*)|([^:：\r\n]*)[:：].*|(.+)\r?\n(?:-{2,}|={2,}) *)$/gm

export const pr = defineBuiltInRule({
  id: 'pr',
  on: 'gh pr create',
  decision: 'deny',
  label: { en: 'Pull requests', zh: '拉取请求' },
  help: { en: 'A pull request without a title or a body.', zh: '拉取请求缺少标题或正文。' },
  appliesToStoredCode: true,
  message: { en: 'A pull request needs a title and a body.', zh: '拉取请求必须有标题和正文。' },
  guidance: (settings) => (settings.prInstructions.trim() ? settings.prInstructions : defaultGuidance.prInstructions),
  check(call, context) {
    const title = call.option('title')?.value
    const { argument, texts } = bodyOf(call, context.git)
    const { requiredSections = [] } = context.conventions(call).pr
    return [
      ...requireText(title, title ? [title] : [], TITLE, call),
      ...requireText(argument, texts, BODY, call),
      ...(texts.length > 0 ? texts : [undefined]).flatMap((body) =>
        requireSections(requiredSections, body, argument, call),
      ),
    ]
  },
  examples: {
    yes: ['gh pr create --fill', 'gh pr new -t "fix: retry"', 'gh pr create -t " " -b "Retries twice."'],
    no: ['gh pr create -t "fix: retry" -b "Retries twice."', 'gh pr create --dry-run', 'gh pr edit 7 -t x'],
    maybe: ['gh pr create "$@"', 'gh pr create -t "fix: retry" -b "$BODY"'],
  },
})

/** gh prefers the file, wherever it stands among the options. */
function bodyOf(call: Create, git: GitContext): { argument: Argument | undefined; texts: readonly Value[] } {
  const file = call.option('body-file')?.value
  if (file && textOf(file) !== '') return { argument: file, texts: contentsOf(file, call, git) }
  const body = call.option('body')?.value
  return { argument: body, texts: body ? [body] : [] }
}

function requireText(
  at: Argument | undefined,
  texts: readonly Value[],
  complaints: Complaints,
  call: Create,
): Violation[] {
  if (!at) return [{ message: complaints.missing, maybe: call.parsed.uncertain.length > 0 }]
  const blank = texts.filter((text) => piecesOf(templateOf(text)).every((piece) => piece.trim() === ''))
  return blank.map((text) => ({ at, message: complaints.blank, maybe: text.kind === 'unknown' }))
}

function requireSections(
  sections: readonly string[],
  body: Value | undefined,
  at: Argument | undefined,
  call: Create,
): Violation[] {
  if (sections.length === 0) return []
  const headings = [...(body ? templateOf(body) : '').matchAll(HEADING)].map((match) =>
    wordsOf(match.slice(1).join('')),
  )
  const missing = sections.filter((section) => !headings.some((heading) => heading.startsWith(wordsOf(section))))
  if (missing.length === 0) return []
  const names = missing.map((section) => (section.startsWith('#') ? section : `## ${section}`))
  const message = {
    en: `The project requires these sections in the body: ${names.join(', ')}.`,
    zh: `本项目要求正文包含以下小节：${names.join('、')}。`,
  }
  return [{ at, message, maybe: body ? body.kind === 'unknown' : call.parsed.uncertain.length > 0 }]
}

/** Without case, emoji or punctuation, and with a space after each word, so that `test ` does not start `testing `. */
const wordsOf = (text: string): string => `${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ')} `
