// What `dsh-gitkeel/ast` exports on every platform. docs/ast.md and docs/analysis.md show each of these.
export type { Answer } from './analysis/answer.ts'
export {
  lastOption,
  type OptionSpec,
  type OptionSyntax,
  type OptionTable,
  type ParsedArguments,
  type ParsedOption,
  parseOptions,
} from './analysis/options.ts'
export { programNamedBy } from './analysis/path.ts'
export { declaresVariables, isShell } from './analysis/programs/facts.ts'
export type * from './analysis/resolution.ts'
export { resolve } from './analysis/resolve.ts'
export {
  type Argument,
  display,
  endsWith,
  equals,
  type KnownValue,
  startsWith,
  type UnknownValue,
  type Value,
} from './analysis/value.ts'
export { isIncomplete } from './syntax/is-incomplete.ts'
export { isValid, type ListedCommand, listCommands } from './syntax/list-commands.ts'
export type * from './syntax/nodes/index.ts'
export { type Dialect, MAX_SOURCE_LENGTH, parse, type ParseOptions } from './syntax/parse.ts'
export { quote } from './syntax/quote.ts'
export { nodeAt, pathAt, visit, type Visitor } from './syntax/visit.ts'
export { childrenOf, walk } from './syntax/walk.ts'
export { literalOf, partsOf } from './syntax/words.ts'
export { applyEdits, type Edit } from './text/edit.ts'
export { locator, type Position } from './text/position.ts'
export type { Span } from './text/span.ts'
