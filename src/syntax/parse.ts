import { NONE, unparsed } from './build/shared.ts'
import { theCore } from './core.ts'
import { readDeferred } from './deferred.ts'
import { Entry, Flag } from './kinds.generated.ts'
import type { Comment, Node, ParseError, Script, Statement } from './nodes/index.ts'
import { replay } from './replay.ts'

/** The longest source that `parse` reads, in UTF-16 code units. */
export const MAX_SOURCE_LENGTH = 20 * 1024 * 1024

export type Dialect = 'bash' | 'zsh'

export interface ParseOptions {
  /** `bash` by default. */
  readonly dialect?: Dialect | undefined
  /** Makes a command that lacks a `fi`, `done`, `esac` or `}` one `unparsed` node, since the shell runs none of it. */
  readonly strict?: boolean | undefined
}

/** Parses Bash or zsh. Bad syntax never throws: it gives `errors`, and the lines around it are still read. */
export function parse(source: string, options?: ParseOptions): Script {
  if (typeof source !== 'string') throw new TypeError(`parse() takes a string, but was given ${typeof source}.`)
  const end = source.length
  if (end > MAX_SOURCE_LENGTH) return tooLong(source)

  theCore().flags = flagsOf(options)
  const { nodes, tables } = replay(source, source, 0, Entry.Script)
  if (!tables) return script(end, nodes, NONE, NONE)

  const commentsInFirstPass = tables.comments.length
  readDeferred({ source, report: tables, depth: 1 }, nodes, tables, Entry.Script)
  const { comments, errors } = tables
  const inOrder = comments.length === commentsInFirstPass ? comments : comments.toSorted((a, b) => a.start - b.start)
  return script(end, errors.length > 0 ? cutAtAmbiguity(source, nodes, errors) : nodes, inOrder, errors)
}

export const flagsOf = (options: ParseOptions | undefined): number =>
  options ? (options.dialect === 'zsh' ? Flag.Zsh : 0) | (options.strict ? Flag.Strict : 0) : 0

/** After a heredoc whose body may have been misplaced, no line is known to be a command or not to be one. */
function cutAtAmbiguity(source: string, body: readonly Node[], errors: readonly ParseError[]): readonly Node[] {
  const from = errors.reduce(
    (first, { code, start }) => (code === 'ambiguous-heredoc' ? Math.min(first, start) : first),
    Infinity,
  )
  if (from === Infinity) return body
  const cut = body.findLastIndex(({ start }) => start <= from)
  return [...body.slice(0, cut), unparsed(source, body[cut]!.start, source.length, NONE)]
}

function script(
  end: number,
  body: readonly Node[],
  comments: readonly Comment[],
  errors: readonly ParseError[],
): Script {
  return { kind: 'script', start: 0, end, body: body as readonly Statement[], comments, errors }
}

function tooLong(source: string): Script {
  const end = source.length
  const message = `Too long: the parser reads up to ${MAX_SOURCE_LENGTH} characters, and this is ${end}`
  return script(end, [unparsed(source, 0, end, NONE)], NONE, [{ code: 'too-long', message, start: 0, end }])
}
