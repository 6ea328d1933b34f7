import { mapValue, templateOf } from '../../analysis/index.ts'
import { textOf } from '../../git/call.ts'
import { type CommitCall, type CommitMessage, messagesOf } from '../../git/commit-message.ts'
import type { Message } from '../../text/message.ts'
import { asksForCommitStyle, type CommitStyle } from '../conventions.ts'
import { defineBuiltInRule, type RuleContext, type Violation } from '../rule.ts'
import { defaultGuidance } from '../settings.ts'
import { problemsOf, introduce, fixSubject, mostlyConform } from '../subject.ts'
import { sentences, shorten } from '../wording.ts'

/** A longer message is not worth repeating in a corrected command: the fixed subject is given alone. */
const MAX_REPEATED_LENGTH = 400

const COMMENT_KEPT: Message = {
  en: 'Git keeps a line that starts with "#" here: remove it, or add --cleanup=strip.',
  zh: 'Git 在此会保留以“#”开头的行：请删除该行，或加上 --cleanup=strip。',
}

export const commit = defineBuiltInRule({
  id: 'commit',
  on: 'git commit',
  decision: 'deny',
  label: { en: 'Commit messages', zh: '提交信息' },
  help: { en: 'A message that is not a Conventional Commit.', zh: '提交信息不符合约定式提交。' },
  appliesToStoredCode: true,
  message: {
    en: 'The commit message must have the form "type(scope): summary".',
    zh: '提交信息必须符合“type(scope): 摘要”的格式。',
  },
  guidance: (settings) =>
    settings.commitInstructions.trim() ? settings.commitInstructions : defaultGuidance.commitInstructions,
  check(call, context) {
    // A repository that the same call creates is nearly always a test fixture.
    if (context.git.targetOf(call.globals).kind === 'created') return 'no'
    const messages = messagesOf(call, context.git)
    const unseen = messages.length === 0 && call.flag('message') === 'maybe'
    const violations = unseen
      ? [{ maybe: true }]
      : messages.flatMap((message) => checkMessage(message, context.conventions(call).commit))
    return violations.length > 0 && applies(call, context) ? violations : 'no'
  },
  examples: {
    yes: [
      'git commit -m "Update the parser"',
      'git commit -am "fix: close it."',
      'git commit -m "Release $V"',
      'echo wip | git commit -F -',
    ],
    no: [
      'git commit -m "feat(api)!: drop v1"',
      'git commit -m "feat: $X"',
      'git commit --amend --no-edit',
      'git commit --fixup=HEAD',
    ],
    maybe: ['git commit -m "$MESSAGE"'],
  },
})

function checkMessage({ argument, inFile, subject }: CommitMessage, style: CommitStyle): Violation[] {
  const problems = problemsOf(subject, style)
  if (problems === 'maybe') return [{ maybe: true, at: argument }]
  if (problems.length === 0) return []

  const text = subject.fromDisk ? undefined : textOf(subject)
  const fixed = text === undefined ? undefined : fixSubject(text, style)
  const parts = templateOf(subject) === '' ? [...problems] : [introduce(subject), ...problems]
  if (inFile && templateOf(subject).startsWith('#')) parts.push(COMMENT_KEPT)
  if (fixed === undefined) return [{ at: argument, message: sentences(...parts) }]

  if (inFile || argument.kind === 'unknown' || argument.text.length > MAX_REPEATED_LENGTH) {
    const advice = { en: `Write it as "${shorten(fixed, 200)}".`, zh: `请写成“${shorten(fixed, 200)}”。` }
    return [{ at: argument, message: sentences(...parts, advice) }]
  }
  const replacement = mapValue(argument, (message) => message.replace(text!, () => fixed))
  return [{ at: argument, message: sentences(...parts), correction: { replace: [[argument, replacement]] } }]
}

function applies(call: CommitCall, context: RuleContext): boolean {
  const conventions = context.conventions(call)
  if (conventions.mayHaveOwnForm) return false
  if (!context.commitOnlyWhereAdopted || asksForCommitStyle(conventions)) return true
  return mostlyConform(context.git.repositoryOf(call)?.recentSubjects() ?? [])
}
