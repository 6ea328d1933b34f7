import { LimitError } from '../analysis/budget.ts'
import { factsOf, HARMLESS_VARIABLE } from '../analysis/programs/facts.ts'
import { cmdletNamed, mayBeProgram } from './cmdlets/index.ts'
import { SyntaxFault } from './syntax/cursor.ts'
import type { PsAccess, PsCommand, PsElement, PsExpression, PsNode } from './syntax/nodes.ts'
import { parsePowerShell } from './syntax/parse.ts'
import { walk } from './syntax/walk.ts'

/** Making one of these, or using a static member of it, touches no file. `[IO.StreamWriter] 'a'` would. */
const HARMLESS_TYPE =
  /^(?:string|char|bool|int|long|double|decimal|array|void|ordered|hashtable|pscustomobject|math|regex|datetime|timespan)(?:\[\])?$/
/** `Replace` is not among them, because a file has one too. */
const HARMLESS_METHOD =
  /^(?:trim(?:start|end)?|to(?:string|lower|upper)|split|substring|contains|(?:starts|ends)with|(?:last)?indexof|pad(?:left|right))$/i

/** Whether the tree alone shows that a script changes no file, index or ref. It says no when in doubt. */
export function isReadOnlyPowerShell(source: string): boolean {
  try {
    const script = parsePowerShell(source)
    let readOnly = true
    if (script instanceof SyntaxFault) return false
    walk(script, (node) => void (readOnly &&= onlyReads(node)))
    return readOnly
  } catch (error) {
    if (error instanceof LimitError) return false
    throw error
  }
}

function onlyReads(node: PsNode): boolean {
  switch (node.kind) {
    case 'command':
      return commandOnlyReads(node)
    case 'redirect':
      return !node.target || (node.target.kind === 'variable' && node.target.name.toLowerCase() === 'null')
    case 'assignment':
      return isHarmlessTarget(node.target)
    case 'foreach':
      return isHarmlessTarget(node.variable)
    case 'unary':
      return (node.operator !== '++' && node.operator !== '--') || isHarmlessTarget(node.operand)
    case 'type':
      return HARMLESS_TYPE.test(node.name)
    case 'binary':
      return !node.operators.includes('-as')
    case 'access':
      return accessOnlyReads(node)
    case 'script-block':
      return node.parameters.length === 0
    case 'function':
    case 'declaration':
    case 'verbatim':
      return false
    default:
      return true
  }
}

/** `${C:\a} = 1` writes a file, and `$PSDefaultParameterValues` adds arguments to later commands. */
const isHarmlessTarget = (node: PsExpression): boolean =>
  node.kind === 'variable' &&
  (/^env:/i.test(node.name)
    ? HARMLESS_VARIABLE.test(node.name.slice(4).toUpperCase())
    : !/:|^psdefault/i.test(node.name))

const accessOnlyReads = ({ target, steps }: PsAccess): boolean =>
  steps.every(
    ({ key, args }, nth) =>
      !args || (nth === 0 && target.kind === 'type') || (key.kind === 'text' && HARMLESS_METHOD.test(key.value)),
  )

function commandOnlyReads({ operator, name, elements }: PsCommand): boolean {
  if (operator === '.' || name.kind !== 'text') return false
  const lowered = name.value.toLowerCase()
  const cmdlet = cmdletNamed(lowered)
  // `ForEach-Object Delete` calls a method.
  if (cmdlet === cmdletNamed('%')) return elements.every(({ kind }) => kind === 'script-block')
  if (cmdlet && cmdlet.effect === 'any') return false
  if (cmdlet && !mayBeProgram(lowered)) return true
  const { readOnly } = factsOf(lowered.replace(/\.exe$/, ''))
  if (typeof readOnly !== 'function') return readOnly === true
  const args = elements.map(literalArgument)
  return args.every((text) => text !== undefined) && readOnly(args)
}

/** A quote may make several arguments of one in PowerShell 5.1, and a `*` may give any option. */
function literalArgument(node: PsElement): string | undefined {
  if (node.kind === 'number' || (node.kind === 'parameter' && !node.value)) return node.text
  return node.kind === 'text' && !node.value.includes('"') && !(node.bare && node.value.startsWith('*'))
    ? node.value
    : undefined
}
