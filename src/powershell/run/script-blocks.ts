import { LimitError, LIMITS } from '../../analysis/budget.ts'
import { MAX_RECURSION } from '../../analysis/run/functions.ts'
import { scriptTextOf } from '../../analysis/run/subshell.ts'
import { diskScript, follow } from '../../analysis/scripts/on-disk.ts'
import type { ScriptText } from '../../analysis/state/context.ts'
import type { ShellState } from '../../analysis/state/shell-state.ts'
import { hasKnownText, shapeOf, type Template } from '../../analysis/template.ts'
import { type Argument, argumentOf } from '../../analysis/value.ts'
import { SyntaxFault } from '../syntax/cursor.ts'
import type { PsParameterDeclaration } from '../syntax/nodes.ts'
import { parsePowerShell } from '../syntax/parse.ts'
import { attributeArguments, bind, declaredSpecs, type GivenArgument, valuesOf } from './binding.ts'
import { forEachItem } from './iteration.ts'
import { convert } from './operators.ts'
import { pathOf } from './paths.ts'
import type { PsSession, Use } from './session.ts'
import { ANY_LINES, type BlockValue, OPAQUE, type PsValue } from './values.ts'
import { inScope, withVariable, writeVariable } from './variables.ts'

type Call = Partial<Pick<Use, 'args' | 'input' | 'dotted'>>

const isMarked = (declaration: PsParameterDeclaration, mark: string) =>
  attributeArguments(declaration, 'parameter').some(({ name }) => name === mark)

function bindParameters(
  session: PsSession,
  declarations: readonly PsParameterDeclaration[],
  args: readonly GivenArgument[],
): void {
  session.shell.budget.spendOnItems(declarations.length * (args.length + 1))
  const positional = declarations.filter((each) => !isMarked(each, 'valuefromremainingarguments'))
  const { named, rest } = bind(args, declaredSpecs(positional))
  writeVariable(session, 'args', valuesOf(rest))
  for (const declaration of declarations) {
    const { name, types, fallback } = declaration
    const given = isMarked(declaration, 'valuefromremainingarguments')
      ? valuesOf(rest)
      : named.get(name.toLowerCase())?.value
    const value = given !== undefined ? given : fallback ? session.evaluate(fallback) : null
    writeVariable(session, name, types.length > 0 ? convert(session, types.at(-1)!, value) : value)
  }
  const entries = new Map([...named].map(([name, { value = null }]) => [name, value]))
  writeVariable(session, 'psboundparameters', { kind: 'table', entries })
}

/** `-WhatIf` has its meaning only for code that declares `[CmdletBinding(SupportsShouldProcess)]`. */
function pretends({ node, origin }: BlockValue, args: readonly GivenArgument[]): boolean {
  const isGiven = args.some(({ flag, value = true }) => /^-whatif:?$/i.test(flag ?? '') && value === true)
  const head = isGiven ? origin.text.slice(node.start, (node.begin[0] ?? node.process[0] ?? node.body[0])?.start) : ''
  return /\bSupportsShouldProcess\b(?!\s*=\s*\$false)/i.test(head)
}

/** Runs statements that `return` leaves. */
function runUntilReturn(session: PsSession, statements: BlockValue['node']['body']): void {
  const onReturn = session.shell.joinPoint()
  session.within({ onReturn }, () => session.run(statements))
  onReturn.merge()
}

function runSections(session: PsSession, { node }: BlockValue, input: readonly PsValue[] | undefined): void {
  runUntilReturn(session, node.begin)
  const receivers = input ? node.parameters.filter((each) => isMarked(each, 'valuefrompipeline')) : []
  forEachItem(session, node, node.process.length === 0 ? [] : (input ?? [null]), (item) => {
    for (const { name } of receivers) writeVariable(session, name, item)
    withVariable(session, '_', item, () => runUntilReturn(session, node.process))
  })
  if (input) writeVariable(session, 'input', input)
  runUntilReturn(session, node.body)
}

/** With no fuel left, a function is followed only once for the same arguments, as in Bash. */
function isRepeated(session: PsSession, { node, origin }: BlockValue, call: Call | undefined): boolean {
  const { shell } = session
  if (!call || shell.budget.hasFuel) return false
  const args = valuesOf(call.args ?? []).concat(call.input ?? [])
  const signature = JSON.stringify([origin.file?.path ?? origin.span, node.start, shapeOf(session.text(args))])
  const seen = (shell.callsWithoutFuel ??= new Set())
  return seen.size === seen.add(signature).size
}

/** Runs a script block or a function. With no `call` it shares the variables of its caller, as in `ForEach-Object`. */
export function invokeBlock(session: PsSession, block: BlockValue, call?: Call): void {
  const { shell, position } = session
  const depth = position.running.filter((node) => node === block.node).length
  const summarises = depth > 0 && (depth >= MAX_RECURSION || !shell.budget.hasFuel)
  if ((summarises && shell.context.summarising) || isRepeated(session, block, call)) return session.emit(ANY_LINES)
  shell.budget.spendOnItems(position.running.length + 1)
  const args = summarises ? call?.args?.map((given) => (given.flag ? given : { ...given, value: OPAQUE })) : call?.args
  const run = () => {
    if (call) bindParameters(session, block.node.parameters, args ?? [])
    if (args && pretends(block, args)) writeVariable(session, 'whatifpreference', true)
    runSections(session, block, call?.input)
  }
  shell.within({ origin: block.origin, summarising: shell.context.summarising || summarises }, () =>
    session.within({ running: [...position.running, block.node] }, () =>
      call && !call.dotted ? inScope(session, run) : run(),
    ),
  )
}

export function parseOrNote(shell: ShellState, origin: ScriptText): BlockValue | undefined {
  const { text } = origin
  const node = parsePowerShell(text)
  if (!(node instanceof SyntaxFault)) return { kind: 'block', node, origin }
  shell.within({ origin }, () => shell.noteUnreadable({ start: 0, end: text.length, text }, 'PowerShell'))
  return undefined
}

/** Runs text as `Invoke-Expression` does. */
export function runCode(session: PsSession, code: Argument, call?: Call, file?: string): void {
  const { shell } = session
  const shells = shell.context.shells + 1
  if (shells > LIMITS.shells) throw new LimitError('shells', LIMITS.shells)
  const block = parseOrNote(shell, scriptTextOf(shell, code, file))
  if (block) shell.within({ shells }, () => invokeBlock(session, block, call))
}

/** Runs a script that the call wrote or that is on disk, and tells whether its text was at hand. */
export function runScriptFile(session: PsSession, name: Template, use: Use): boolean {
  const { shell } = session
  const path = shell.locate(pathOf(shell, name))
  const stream = shell.files.written(path)
  const written = stream && shell.paths.pick(stream)
  const stored = diskScript(shell, path, written)

  function run(code: Argument): void {
    // A `throw` would end the caller too, but what follows the script is worth judging in any case.
    const onExit = shell.joinPoint()
    withVariable(session, 'pscommandpath', path, () => {
      const runFile = () => runCode(session, code, use, stored?.path)
      session.within({ onExit, onThrow: onExit }, () => shell.within({ loop: undefined }, runFile))
      onExit.merge()
    })
    shell.status = 'maybe'
  }

  if (stored) return follow(shell, stored.path, stored.text.length, () => run(argumentOf(stored.text, use)))
  if (!written || !hasKnownText(written)) return false
  run(argumentOf(written, shell.placeOf(written) ?? use))
  return true
}
