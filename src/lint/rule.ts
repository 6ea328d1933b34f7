import type { Invocation } from '../analysis/index.ts'
import type { Level } from '../report/diagnostic.ts'
import type { Node } from '../syntax/nodes/index.ts'
import type { Message } from '../text/message.ts'
import type { Span } from '../text/span.ts'
import type { ParsedSnippet } from './snippet.ts'

export interface StoredCode extends ParsedSnippet {
  /** The first call analyses the code, which is slow: rule it out by cheaper means first. */
  readonly invocations: () => readonly Invocation[]
}

export interface Problem extends Span {
  readonly message: Message
  readonly fix?: string
}

/** A rule that only stored code can break. The guard's rules apply to it as well. */
export interface LintRule {
  readonly id: string
  readonly level: Level
  readonly check: (code: StoredCode) => readonly Problem[]
}

/** Returns a function that tells whether a simple command runs one of `programs`, itself or through a wrapper. */
export function commandFinder(
  invocations: readonly Invocation[],
  programs: readonly string[],
): (node: Node) => Invocation | undefined {
  const wanted = invocations.filter(({ program = '' }) => programs.includes(program))
  const byName = new Map(wanted.map((invocation) => [invocation.name.start, invocation]))
  return (node) =>
    node.kind === 'command' ? node.words.map(({ start }) => byName.get(start)).find(Boolean) : undefined
}
