// The credentials in a message, or in the text and files that gh would post.
import {
  type Argument,
  displaySafely,
  type Invocation,
  mapValue,
  resolvePath,
  templateOf,
} from '../../analysis/index.ts'
import { type Call, textOf } from '../../git/call.ts'
import { contentsOf } from '../../git/commit-message.ts'
import type { GitContext } from '../../git/git-context.ts'
import { filesAt } from '../../git/outgoing/files-at.ts'
import { type PublishedText, publishedTextsOf } from '../../git/published-text.ts'
import { expandGlobs } from '../../git/work/globs.ts'
import { leaksIn } from '../../secrets/in-file.ts'
import { contains, type Span } from '../../text/span.ts'
import type { RuleContext } from '../rule.ts'
import type { TextLeak } from './file-leak.ts'

export function textsSentBy(call: Call, { git }: RuleContext): readonly PublishedText[] {
  // Git records the address in `.gitmodules`, and stages that file.
  if (call.name === 'git submodule add')
    return call.operands.map((argument) => ({ value: argument, argument, inFile: false, isProse: false }))
  const readsInput = call.name === 'gh gist create' && call.operands.every((operand) => textOf(operand) === '-')
  const argument = call.operands[0] ?? { ...call.invocation.name, kind: 'known', text: '-' }
  const piped = readsInput ? contentsOf(argument, call, git) : []
  return [...publishedTextsOf(call, git), ...piped.map((value) => ({ value, argument, inFile: true, isProse: false }))]
}

export function leaksInTexts(texts: readonly PublishedText[], call: Call, { git }: RuleContext): TextLeak[] {
  const { invocation } = call
  const inTexts = texts.flatMap((text): TextLeak[] => {
    const { value, argument, inFile } = text
    const redirected = invocation.redirects.findLast(({ operator }) => operator === '<')?.target
    const file = inFile ? (textOf(argument) === '-' ? redirected : argument) : undefined
    const path = file ? displaySafely(file) : ''
    const leaks = leaksIn(path, templateOf(value), true).map((leak) => ({ ...leak, path, at: argument }))
    if (leaks.length > 0 || !value.fromDisk) return leaks
    // A password has no format, so only the name of the file that it came from gives it away.
    return feedersOf(text, call, git).flatMap((reader) =>
      leaksInFiles(reader.args, reader, argument, git).filter(({ sample }) =>
        sample === undefined ? reader.program === 'cat' : templateOf(value).includes(sample),
      ),
    )
  })
  return [...inTexts, ...uploadsOf(call).flatMap((file) => leaksInFiles([file], invocation, file, git))]
}

/** In the files that these words of a command name, as that command finds them. */
export function leaksInFiles(words: readonly Argument[], reader: Invocation, at: Span, git: GitContext): TextLeak[] {
  return expandGlobs(words, reader.cwd, git.workspace).flatMap((word) => {
    const path = templateOf(word)
    const text = filesAt(reader, git).textOf(templateOf(resolvePath(word, reader.cwd)))
    return leaksIn(path, text, true).map((leak) => ({ ...leak, path: word.fromDisk ? '…' : path, at }))
  })
}

/** The last of the commands, and those before it that feed it. */
export function pipelineEnding(commands: readonly Invocation[]): readonly Invocation[] {
  const first = commands.findLastIndex(({ inheritsInput }) => inheritsInput)
  return commands.slice(Math.max(0, first))
}

/** The commands that stand within a text, in the heredoc that holds it, or before it in a pipeline. */
export function feedersOf(
  { argument, inFile }: PublishedText,
  { invocation }: Call,
  git: GitContext,
): readonly Invocation[] {
  const earlier = git.history.recentBefore(invocation)
  const inputs = invocation.redirects.filter(({ descriptor }) => descriptor === 0).map(({ target }) => target)
  if (inFile && textOf(argument) === '-' && inputs.length === 0 && !invocation.inheritsInput) {
    return pipelineEnding(earlier)
  }
  return earlier.filter((command) => [argument, ...inputs].some((outer) => contains(outer, command)))
}

export function uploadsOf(call: Call): readonly Argument[] {
  if (call.name === 'gh gist create') return call.operands.filter((operand) => textOf(operand) !== '-')
  if (call.name === 'gh gist edit')
    return [...call.operands.slice(1), ...call.uses('add').flatMap(({ value }) => value ?? [])]
  if (call.name !== 'gh release create' && call.name !== 'gh release upload') return []
  // `file#label` gives an asset a name.
  return call.operands.slice(1).map((asset) => ({ ...asset, ...mapValue(asset, (path) => path.replace(/#.*/s, '')) }))
}
