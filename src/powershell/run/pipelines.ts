import { cmdletNamed, runCmdlet } from '../cmdlets/index.ts'
import type { PsCommand, PsElement, PsOutput, PsRedirect } from '../syntax/nodes.ts'
import { argumentsOf } from './binding.ts'
import { runNative } from './native.ts'
import { pathOf, providerOf } from './paths.ts'
import { redirectTo, startProgram } from './programs.ts'
import { invokeBlock, runScriptFile } from './script-blocks.ts'
import type { PsSession, Use } from './session.ts'
import { is, type PsValue } from './values.ts'

const MAX_ALIAS_HOPS = 8
/** `Microsoft.PowerShell.Management\Remove-Item` */
const MODULE = /^microsoft\.powershell\.\w+\\/

type Stage = PsCommand | PsOutput

/** Each stage runs to its end before the next begins. */
export function runPipeline(session: PsSession, stages: readonly Stage[]): void {
  const { shell } = session
  // Output that is only shown need not be worked out, which may take a look at the disk.
  const last = session.isObserved ? stages.length - 1 : stages.findLastIndex((stage) => !onlyShows(session, stage))
  let input: readonly PsValue[] | undefined
  for (let nth = 0; nth < last && shell.log.reachable; nth++) {
    const fed = input
    input = session.collect(() => runStage(session, stages[nth]!, fed))
  }
  if (last === -1) shell.status = 'maybe'
  else if (shell.log.reachable) runStage(session, stages[last]!, input)
}

function isInert(node: PsElement): boolean {
  if (node.kind === 'parameter') return node.value === undefined
  return node.kind === 'list'
    ? node.items.every(({ kind }) => kind === 'text')
    : node.kind === 'text' || node.kind === 'number'
}

function onlyShows(session: PsSession, stage: Stage): boolean {
  if (stage.kind !== 'command' || stage.name.kind !== 'text' || stage.redirects.length > 0) return false
  const name = stage.name.value.toLowerCase()
  const setsVariable = stage.elements.some((each) => each.kind === 'parameter' && /^-(?:ov|outv)/i.test(each.text))
  return (
    !session.commands.find(name) &&
    !setsVariable &&
    cmdletNamed(name)?.effect === 'none' &&
    stage.elements.every(isInert)
  )
}

function runStage(session: PsSession, stage: Stage, input: readonly PsValue[] | undefined): void {
  const { shell } = session
  const span = shell.spanOf(stage)
  let run: () => void
  if (stage.kind === 'output') {
    const value = session.evaluate(stage.value)
    const changesOnly = stage.value.kind === 'unary' && /^(?:\+\+|--)$/.test(stage.value.operator)
    run = () => changesOnly || session.emit(value)
  } else {
    const target = session.evaluate(stage.name)
    const args = argumentsOf(session, stage.elements)
    const { start, end } = span
    const use = { start, end, name: shell.spanOf(stage.name), args, input, dotted: stage.operator === '.' }
    run = () => call(session, target, use)
  }
  if (!shell.log.reachable) return
  if (stage.redirects.length === 0) return run()

  const { descriptors } = shell
  const started = shell.calls.length
  const opened = stage.redirects.map((node) => redirect(session, node))
  if (stage.redirects.some(takesOutput)) session.within({ output: undefined }, run)
  else run()
  // Rules see a file being emptied only as the redirect of a program.
  if (opened.includes(true) && shell.calls.length === started) startProgram(shell, ['true'], span)
  shell.descriptors = descriptors
}

const takesOutput = ({ stream, target }: PsRedirect): boolean =>
  target !== undefined && (stream === '1' || stream === '*')

/** Connects a stream, and tells whether that opens a file. */
function redirect(session: PsSession, node: PsRedirect): boolean {
  const { shell } = session
  if (!node.target) return false
  const descriptor = takesOutput(node) ? 1 : Number(node.stream)
  const path = pathOf(shell, session.text(session.evaluate(node.target)))
  const isFile = path !== '' && !providerOf(path) && !/^(?:nul|\/dev\/null)$/i.test(path)
  if (isFile) redirectTo(shell, descriptor, path, node.appends, shell.spanOf(node.target))
  else shell.connect(descriptor, undefined)
  return isFile
}

/** Runs what a name means: an alias, a function, a cmdlet, a script or a program, in that order. */
function call(session: PsSession, target: PsValue, use: Use): void {
  if (is('block', target)) return invokeBlock(session, target, use)
  let name = session.text(target)
  for (let hops = 0; hops < MAX_ALIAS_HOPS; hops++) {
    const cell = session.commands.find(name.toLowerCase())
    const meaning = cell && session.shell.paths.pick(cell)
    if (meaning === undefined) break
    if (typeof meaning !== 'string') return invokeBlock(session, meaning, use)
    name = meaning
  }
  const lowered = name.toLowerCase().replace(MODULE, '')
  const cmdlet = cmdletNamed(lowered)
  if (cmdlet && runCmdlet(session, lowered, cmdlet, use)) return
  if (lowered.endsWith('.ps1') && runScriptFile(session, name, use)) return
  session.hasRunUnseenCode ||= use.dotted === true
  runNative(session, name, use)
}
