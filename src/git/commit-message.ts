import { type Argument, joinValues, mapValue, templateOf, type Value, valueOf } from '../analysis/index.ts'
import { type Call, textOf } from './call.ts'
import type { GitContext } from './git-context.ts'

export type CommitCall = Call<'git commit'>

export interface CommitMessage {
  /** The argument that holds the subject, or names the file that does. */
  readonly argument: Argument
  readonly inFile: boolean
  /** The first line that git would keep, trimmed. */
  readonly subject: Value
}

const SCISSORS = ' ------------------------ >8 ------------------------'

/** Each message that a commit may be given. There is none when git writes the subject, reuses one or opens an editor. */
export function messagesOf(commit: CommitCall, git: GitContext): readonly CommitMessage[] {
  if (commit.has('fixup', 'squash', 'reuse-message', 'reedit-message')) return []
  const subjectOf = (text: Value) => mapValue(text, (message) => firstKeptLine(message, commit, git))

  const paragraphs = commit.uses('message').flatMap((option) => option.value ?? [])
  if (paragraphs.length > 0) {
    const argument = paragraphs.find((paragraph) => /\S/.test(templateOf(paragraph))) ?? paragraphs[0]!
    return [{ argument, inFile: false, subject: subjectOf(joinValues(paragraphs, '\n\n')) }]
  }

  const argument = commit.option('file')?.value
  return argument
    ? contentsOf(argument, commit, git).map((text) => ({ argument, inFile: true, subject: subjectOf(text) }))
    : []
}

/** Each text that a file option, such as `-F`, may read. `-` is standard input. */
export function contentsOf(
  path: Value,
  { invocation, globals }: Pick<Call, 'invocation' | 'globals'>,
  git: GitContext,
): readonly Value[] {
  if (textOf(path) !== '-' && textOf(path) !== '/dev/stdin') return invocation.readFile(path, globals.directory)
  return git.withoutInput && invocation.inheritsInput ? [valueOf('')] : invocation.stdin()
}

function firstKeptLine(message: string, commit: CommitCall, git: GitContext): string {
  const first = /\S[^\n]*/.exec(message)?.[0].trimEnd() ?? ''
  // A comment hardly ever starts with a letter, so most commits need no look at git's settings.
  if (!/^[^a-z\d]/i.test(first) && !commit.has('cleanup')) return first
  if (!stripsComments(commit, git)) return first
  const given = git.setting(commit.globals, 'core.commentstring') ?? git.setting(commit.globals, 'core.commentchar')
  const marker = textOf(given)?.replace(/^auto$/, '#') || '#'
  const lines = message
    .trimStart()
    .split(marker + SCISSORS, 1)[0]!
    .split('\n')
  return lines.find((line) => !line.startsWith(marker) && /\S/.test(line))?.trim() ?? ''
}

/** With `-m` and `-F`, git keeps lines that start with `#` unless it is told otherwise or opens the editor. */
function stripsComments(commit: CommitCall, git: GitContext): boolean {
  const mode = commit.option('cleanup')?.value ?? git.setting(commit.globals, 'commit.cleanup') ?? valueOf('default')
  return textOf(mode) === 'strip' || (textOf(mode) === 'default' && commit.has('edit'))
}
