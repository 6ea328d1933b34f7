import { getNodeValue, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser'
import { Failure } from '../../text/failure.ts'
import { locator } from '../../text/position.ts'
import type { CommandHook, InstalledHook } from '../agents/agent.ts'
import { TIMEOUT_SECONDS } from '../hook/limits.ts'
import type { HookText } from './hook-file.ts'
import { append, holdsComment, member, remove, replace } from './json-edit.ts'
import { MARK } from './launcher.ts'

/** A command that does nothing but run our hook. One that a user has wrapped in more is theirs, and is left alone. */
const BARE_COMMAND = /gitkeel-hook(?:\.cjs|\.cmd)?["']?\s+\w+(?:\s+--user)?\s*$/
const QUOTED = /\\.|'[^']*'|"[^"]*"/g
const isOurs = (command: string): boolean =>
  command.endsWith(MARK) || (BARE_COMMAND.test(command) && !/[;&|\n]/.test(command.replace(QUOTED, '')))

/** One of our hooks in a file. `group` has its matcher, and in a flat layout is the hook itself. */
interface Found {
  readonly entry: Node
  readonly group: Node
}

/** Returns the text with exactly one gitkeel hook, which runs `command` before each of `tools`. */
export function withHook(content: HookText, hook: CommandHook, tools: readonly string[], command: string): string {
  const entry = hook.entry(command, TIMEOUT_SECONDS)
  const body = hook.layout === 'flat' ? entry : { hooks: [entry] }
  const matcher = tools.join('|')
  if (!content?.trim()) return firstText(content, hook, { ...body, matcher })

  const again = (text: string) => withHook(text, hook, tools, command)
  const { root, hooks, groups, ours } = read(content, hook)
  const [first, second] = ours
  if (second) return again(removeHook(content, second))
  if (hook.layout === 'flat' && !member(root, 'version')) return again(append(content, root, 'version', 1))
  if (first && toolsLeftOut(matcherOf(first), tools).length > 0) {
    // A matcher that the user's own hooks share must stay as it is.
    const isShared = hook.layout === 'grouped' && first.entry.parent!.children!.length > 1
    return again(isShared ? removeHook(content, first) : replace(content, member(first.group, 'matcher')!, matcher))
  }
  if (first)
    return commandOf(first.entry) === command ? content : replace(content, member(first.entry, 'command')!, command)

  const group = { matcher, ...body }
  if (groups) return append(content, groups, undefined, group)
  return hooks ? append(content, hooks, hook.event, [group]) : append(content, root, 'hooks', { [hook.event]: [group] })
}

/**
 * The agents allow no key of ours, so the layout records what `uninstall` has to put back. `matcher` comes last when the
 * file held no settings, and the text ends in a line break when there was no file at all.
 */
function firstText(blank: HookText, { layout, event }: CommandHook, group: object): string {
  const json = JSON.stringify({ ...(layout === 'flat' && { version: 1 }), hooks: { [event]: [group] } }, null, 2)
  return blank === undefined ? `${json}\n` : blank + json
}

export function withoutHook(text: string, hook: CommandHook): HookText {
  const [found] = text.trim() === '' ? [] : read(text, hook).ours
  if (!found) return text
  const rest = withoutHook(removeHook(text, found), hook)
  const cameWithFile = found.group.children!.at(-1) === member(found.group, 'matcher')?.parent
  const [, before, after] = /^(\s*)\{\s*(?:"version": 1\s*)?\}(\s*)$/.exec(rest ?? '') ?? []
  if (!cameWithFile || before === undefined) return rest
  return after === '' ? before : undefined
}

export function installedHooks(text: string, hook: CommandHook): InstalledHook[] {
  if (text.trim() === '') return []
  return read(text, hook).ours.map((found) => ({
    command: commandOf(found.entry),
    matcher: matcherOf(found),
    entry: getNodeValue(found.entry) as InstalledHook['entry'],
    position: [found.group, found.entry].map((node) => node.parent!.children!.indexOf(node)),
  }))
}

/** A plain name, or a list of them, matches exactly. Anything else is a regular expression. */
export function toolsLeftOut(matcher: string | undefined, tools: readonly string[]): readonly string[] {
  if (!matcher || matcher === '*') return []
  try {
    const pattern = new RegExp(/^[\w|]+$/.test(matcher) ? `^(${matcher})$` : matcher)
    return tools.filter((tool) => !pattern.test(tool))
  } catch {
    return tools
  }
}

const matcherOf = ({ group }: Found): string | undefined => member(group, 'matcher')?.value?.toString()

const commandOf = (entry: Node): string => String(member(entry, 'command')?.value ?? '')

/** Removes the hook, and each level around it that holds nothing else. */
function removeHook(text: string, { entry, group }: Found): string {
  const event = group.parent!.parent!
  const hooks = event.parent!.parent!

  let outermost = entry
  for (const level of [group, event, hooks].filter((node) => node !== entry)) {
    if (outermost.parent!.children!.length > 1 || holdsComment(text, level)) break
    outermost = level
  }
  return remove(text, outermost)
}

function read(text: string, { event, layout }: CommandHook) {
  const root = expectType(parse(text), 'object', '$')!
  const hooks = expectType(member(root, 'hooks'), 'object', '$.hooks')
  const groups = expectType(member(hooks, event), 'array', `$.hooks.${event}`)
  const entriesOf = (group: Node) => (layout === 'flat' ? [group] : (member(group, 'hooks')?.children ?? []))
  const ours = (groups?.children ?? [])
    .flatMap((group) => entriesOf(group).map((entry): Found => ({ entry, group })))
    .filter(({ entry }) => isOurs(commandOf(entry)))
  return { root, hooks, groups, ours }
}

function parse(text: string): Node | undefined {
  const errors: ParseError[] = []
  // A space in place of the byte-order mark keeps every offset.
  const root = parseTree(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true })
  const [first] = errors
  if (!first) return root

  const { line, column } = locator(text)(first.offset)
  const code = printParseErrorCode(first.error)
  throw new Failure({
    en: `it is not valid JSON (${code} at line ${line}, column ${column})`,
    zh: `不是有效的 JSON（第 ${line} 行第 ${column} 列：${code}）`,
  })
}

function expectType(node: Node | undefined, type: 'object' | 'array', path: string): Node | undefined {
  if (node === undefined || node.type === type) return node
  throw new Failure({ en: `${path} should be an ${type}`, zh: `${path} 应为${type === 'array' ? '数组' : '对象'}` })
}
