import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser'
import { Failure } from '../../text/failure.ts'
import { locator } from '../../text/position.ts'
import { AGENTS, type AgentName } from '../agents.ts'
import { append, holdsComment, member, remove, replace } from './json-edit.ts'

/** A command that does nothing but run our hook. One that a user has wrapped in more is theirs, and is left alone. */
const OUR_COMMAND = /gitkeel-hook(?:\.cjs|\.cmd)?["']?\s+\w+(?:\s+--user)?\s*$/
const QUOTED = /\\.|'[^']*'|"[^"]*"/g
const isOurs = (command: string): boolean => OUR_COMMAND.test(command) && !/[;&|\n]/.test(command.replace(QUOTED, ''))

export const TIMEOUT_SECONDS = 10

export interface InstalledHook {
  readonly command: string
  readonly matcher: string
}

/** Returns `text` with exactly one gitkeel hook, which runs `command`. */
export function withHook(text: string, agent: AgentName, command: string): string {
  if (text.trim() === '') return `${JSON.stringify(newFile(agent, command), null, 2)}\n`
  const { root, hooks, groups, ours } = read(text, agent)

  const [first, second] = ours
  if (second) return withHook(removeHook(text, second), agent, command)
  if (first) return commandOf(first) === command ? text : replace(text, member(first, 'command')!, command)

  const group = groupFor(agent, command)
  const { event } = AGENTS[agent]
  if (groups) return append(text, groups, undefined, group)
  return hooks ? append(text, hooks, event, [group]) : append(text, root, 'hooks', { [event]: [group] })
}

/** A file that `withHook` created, and that holds nothing else, becomes the empty text. */
export function withoutHook(text: string, agent: AgentName): string {
  const [hook] = text.trim() === '' ? [] : read(text, agent).ours
  if (!hook) return text
  const rest = withoutHook(removeHook(text, hook), agent)
  return rest.trim() === '{}' && cameWithFile(hook) ? '' : rest
}

export function installedHooks(text: string, agent: AgentName): InstalledHook[] {
  if (text.trim() === '') return []
  return read(text, agent).ours.map((hook) => ({
    command: commandOf(hook),
    matcher: String(member(groupOf(hook), 'matcher')?.value ?? ''),
  }))
}

function groupFor(agent: AgentName, command: string) {
  const hook =
    agent === 'gemini'
      ? { name: 'gitkeel', type: 'command', command, timeout: TIMEOUT_SECONDS * 1000 }
      : { type: 'command', command, timeout: TIMEOUT_SECONDS }
  return { matcher: AGENTS[agent].shellTool, hooks: [hook] }
}

/** The agents allow no key of ours, so the order of theirs records that the file is ours: `matcher` comes last. */
function newFile(agent: AgentName, command: string): object {
  const { matcher, hooks } = groupFor(agent, command)
  return { hooks: { [AGENTS[agent].event]: [{ hooks, matcher }] } }
}

const cameWithFile = (hook: Node): boolean => (member(groupOf(hook), 'matcher')?.offset ?? 0) > hook.offset

const groupOf = (hook: Node): Node => hook.parent!.parent!.parent!

const commandOf = (hook: Node): string => String(member(hook, 'command')?.value ?? '')

/** Removes the hook, and each level around it that holds nothing else. */
function removeHook(text: string, hook: Node): string {
  const group = groupOf(hook)
  const event = group.parent!.parent!
  const hooks = event.parent!.parent!

  let outermost = hook
  for (const level of [group, event, hooks]) {
    if (outermost.parent!.children!.length > 1 || holdsComment(text, level)) break
    outermost = level
  }
  return remove(text, outermost)
}

function read(text: string, agent: AgentName) {
  const { event } = AGENTS[agent]
  const root = expectType(parse(text), 'object', '$')!
  const hooks = expectType(member(root, 'hooks'), 'object', '$.hooks')
  const groups = expectType(member(hooks, event), 'array', `$.hooks.${event}`)
  const ours = (groups?.children ?? [])
    .flatMap((group) => member(group, 'hooks')?.children ?? [])
    .filter((hook) => isOurs(commandOf(hook)))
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
