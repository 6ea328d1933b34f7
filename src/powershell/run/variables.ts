import { normalizePath } from '../../analysis/path.ts'
import { assumeUnset } from '../../analysis/scripts/on-disk.ts'
import type { ShellState } from '../../analysis/state/shell-state.ts'
import { ANYTHING, hasKnownText, type Template } from '../../analysis/template.ts'
import type { PsNode } from '../syntax/nodes.ts'
import { walk } from '../syntax/walk.ts'
import type { PsScope, PsSession } from './session.ts'
import { fromAnswer, OPAQUE, type PsValue } from './values.ts'

const QUALIFIED = /^(env|script|global|local|private|using|variable):(.+)$/is

/** Windows ignores the case of these names, and the programs that matter spell theirs in capitals. */
function environmentName(shell: ShellState, name: string): string {
  const capitals = name.toUpperCase()
  return capitals === 'USERPROFILE' ? 'HOME' : shell.variables.table.find(name) ? name : capitals
}

export function readEnvironment(shell: ShellState, written: string): Template | undefined {
  const name = environmentName(shell, written)
  const text = shell.variables.text(name)
  // Windows always sets these, and wherever they lead, it is not the root.
  return /^TE?MP$/.test(name) && text && !hasKnownText(text) ? `/tmp/${text}` : text
}

/** An empty value removes the variable. */
export function writeEnvironment(shell: ShellState, name: string, text: Template): void {
  shell.variables.reset(environmentName(shell, name), text || undefined, text ? 'x' : '')
}

/** In a script on disk, a variable of the environment that a condition tests may be known to be missing. */
export function settleTested({ shell }: PsSession, condition: PsNode): void {
  if (!shell.context.origin.fromDisk) return
  walk(condition, (node) => {
    if (node.kind === 'variable' && /^env:/i.test(node.name))
      assumeUnset(shell, environmentName(shell, node.name.slice(4)))
  })
}

function split(written: string): { qualifier: string; name: string } {
  const [, qualifier = '', name = written] = written.includes(':') ? (QUALIFIED.exec(written) ?? []) : []
  const lowered = name.toLowerCase()
  if (qualifier.toLowerCase() === 'env') return { qualifier: 'env', name }
  return { qualifier: qualifier.toLowerCase(), name: lowered === 'psitem' ? '_' : lowered }
}

export function readVariable(session: PsSession, written: string): PsValue {
  const { shell } = session
  const { qualifier, name } = split(written)
  if (qualifier === 'env') return readEnvironment(shell, name) ?? null
  if (name === 'null') return null
  if (name === 'true' || name === 'false') return name === 'true'
  if (name === '?') return fromAnswer(shell.status)
  if (name === 'lastexitcode' || name === 'matches') return OPAQUE
  if (name === 'home') return readEnvironment(shell, 'HOME') ?? ANYTHING
  if (name === 'pwd') return { kind: 'file', text: shell.cwd }
  if (name === 'pscommandpath' || name === 'psscriptroot' || name === 'myinvocation') return aboutScript(session, name)
  return shell.paths.pick(session.variables.cell(name))
}

const tableOf = (entries: Record<string, PsValue>) =>
  ({ kind: 'table', entries: new Map(Object.entries(entries)) }) as const

/** A function that a file defines keeps that file as its own, whoever calls it. */
function aboutScript(session: PsSession, name: string): PsValue {
  const { context, paths } = session.shell
  const path = context.origin.file?.path ?? session.text(paths.pick(session.variables.cell('pscommandpath')))
  if (name !== 'myinvocation') return name === 'pscommandpath' ? path : normalizePath('..', path)
  return tableOf({ mycommand: tableOf({ path, definition: path }) })
}

/** Inside a function or script, this makes a variable of its own, unless the name says `script:` or `global:`. */
export function writeVariable(session: PsSession, written: string, value: PsValue): void {
  const { shell, position } = session
  const { qualifier, name } = split(written)
  if (qualifier === 'env') return writeEnvironment(shell, name, session.text(value))
  const cell = session.variables.cell(name)
  const { scope } = position
  if (qualifier === 'script' || qualifier === 'global') {
    let outermost: PsScope | undefined
    for (let each = scope; each; each = each.outer) if (each.hidden.has(cell)) outermost = each
    // Which path made the assignment is not kept, so the older values stay possible.
    outermost?.hidden.set(cell, cell.union(outermost.hidden.get(cell)!, [value]))
  } else if (scope && !scope.hidden.has(cell)) scope.hidden.set(cell, cell.alternatives)
  shell.log.set(cell, value)
}

/** Changes the object that a variable refers to, as `$list.Add(1)` does, which makes no new variable. */
export function changeVariable(session: PsSession, written: string, value: PsValue): void {
  const { qualifier, name } = split(written)
  if (qualifier !== 'env') session.shell.log.set(session.variables.cell(name), value)
}

/** Runs `action` with variables of its own. */
export function inScope(session: PsSession, action: () => void): void {
  const scope: PsScope = { hidden: new Map(), outer: session.position.scope }
  session.within({ scope }, action)
  for (const [cell, before] of scope.hidden) session.shell.log.write(cell, before)
}

/** Runs `action` with an automatic variable such as `$_` set, in the present scope. */
export function withVariable(session: PsSession, name: string, value: PsValue, action: () => void): void {
  const cell = session.variables.cell(name)
  const before = cell.alternatives
  session.shell.log.set(cell, value)
  action()
  session.shell.log.write(cell, before)
}
