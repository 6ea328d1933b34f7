import type { Span } from '../../text/span.ts'
import type { PsElement, PsParameterDeclaration, PsVariable } from '../syntax/nodes.ts'
import type { PsSession } from './session.ts'
import { is, itemsOf, type PsValue } from './values.ts'

/** One evaluated element of a command: `-Name`, `-Name:value` or a value. */
export interface GivenArgument extends Span {
  /** With its dash and any colon. */
  readonly flag?: string
  readonly value?: PsValue
  /** Absent for one that is not written out, as those of a splat are not. */
  readonly node?: PsElement
}

export interface ParameterSpec {
  /** The name and then its aliases, in lower case. */
  readonly names: readonly string[]
  readonly isSwitch: boolean
  readonly isPositional: boolean
}

export interface Bound {
  /** By the first name of each parameter. A switch that was named has the value `true`. */
  readonly named: ReadonlyMap<string, GivenArgument>
  /** What no parameter took. */
  readonly rest: readonly GivenArgument[]
}

/** Parameters from their names: `'path destination'` and so on, with `=` in front of each alias. */
export function parameterSpecs(positional: string, others: string, switches: string): ParameterSpec[] {
  const specs = (list: string, isSwitch: boolean, isPositional: boolean) =>
    (list.match(/\S+/g) ?? []).map((names) => ({ names: names.split('='), isSwitch, isPositional }))
  return [...specs(positional, false, true), ...specs(others, false, false), ...specs(switches, true, false)]
}

export const COMMON_PARAMETERS = parameterSpecs(
  '',
  `erroraction=ea warningaction=wa informationaction=infa progressaction=proga errorvariable=ev warningvariable=wv
   informationvariable=iv outvariable=ov outbuffer=ob pipelinevariable=pv`,
  'verbose=vb debug=db whatif=wi confirm=cf',
)

/** The arguments of an attribute, as in `[Alias('m')]`. */
export const attributeArguments = ({ attributes }: PsParameterDeclaration, name: string) =>
  attributes.flatMap((attribute) => (attribute.name === name ? attribute.args! : []))

/** The parameters of a `param` block. If any states a position, only those that do are positional, in that order. */
export function declaredSpecs(declarations: readonly PsParameterDeclaration[]): ParameterSpec[] {
  const positions = declarations.map((declaration) => {
    const stated = attributeArguments(declaration, 'parameter').find(({ name }) => name === 'position')?.value
    return stated?.kind === 'number' ? Number(stated.text) : undefined
  })
  const statesPositions = positions.some((position) => position !== undefined)
  const specs = declarations.map((declaration, nth) => {
    const aliases = attributeArguments(declaration, 'alias').flatMap(({ value }) =>
      value?.kind === 'text' ? value.value : [],
    )
    const isSwitch = declaration.types.some((type) => type === 'switch' || type.endsWith('switchparameter'))
    const names = [declaration.name, ...aliases].map((name) => name.toLowerCase())
    const position = positions[nth]
    return { names, isSwitch, isPositional: !isSwitch && (position !== undefined || !statesPositions), position }
  })
  return specs.sort((a, b) => (a.position ?? 0) - (b.position ?? 0))
}

/** A name may be cut short as long as only one parameter starts so. */
function findSpec(flag: string, specs: readonly ParameterSpec[]): ParameterSpec | undefined {
  const given = flag.slice(1).replace(/:$/, '').toLowerCase()
  const exact = specs.find(({ names }) => names.includes(given))
  const fitting = exact ? [exact] : specs.filter(({ names }) => names.some((name) => name.startsWith(given)))
  return fitting.length === 1 ? fitting[0] : undefined
}

/** Binds by name first and then by position. A command's own parameters go before `common` ones. */
export function bind(
  args: readonly GivenArgument[],
  specs: readonly ParameterSpec[],
  common: readonly ParameterSpec[] = [],
): Bound {
  const named = new Map<string, GivenArgument>()
  const unnamed: GivenArgument[] = []
  for (let nth = 0; nth < args.length; nth++) {
    const given = args[nth]!
    if (given.flag === '--') continue
    const spec = given.flag && (findSpec(given.flag, specs) ?? findSpec(given.flag, common))
    if (!spec) unnamed.push(given)
    else if (given.value !== undefined) named.set(spec.names[0]!, given)
    else named.set(spec.names[0]!, (spec.isSwitch ? undefined : args[++nth]) ?? { ...given, value: true })
  }
  const open = specs.filter(({ names, isPositional }) => isPositional && !named.has(names[0]!)).toReversed()
  const rest = unnamed.filter((given, nth) => {
    // A value after an unknown name is taken to belong to it.
    const before = unnamed[nth - 1]
    const isFree = given.flag === undefined && (before?.flag === undefined || before.value !== undefined)
    const spec = isFree ? open.pop() : undefined
    if (spec) named.set(spec.names[0]!, given)
    return !spec
  })
  return { named, rest }
}

/** What `$args` holds. */
export const valuesOf = (args: readonly GivenArgument[]): PsValue[] =>
  args.flatMap(({ flag, value }) => [...(flag === undefined ? [] : [flag]), ...(value === undefined ? [] : [value])])

/** Evaluates the elements of a command, and spreads its splats. */
export function argumentsOf(session: PsSession, elements: readonly PsElement[]): GivenArgument[] {
  return elements.flatMap((node): GivenArgument | GivenArgument[] => {
    if (node.kind === 'variable' && node.splatted) return splat(session, node)
    const { start, end } = session.shell.spanOf(node)
    if (node.kind === 'parameter')
      return { flag: node.text, value: node.value && session.evaluate(node.value), node, start, end }
    // A number keeps its spelling, so `007` is not `7`.
    const isText = node.kind === 'verbatim' || (node.kind === 'number' && String(Number(node.text)) !== node.text)
    return { value: isText ? node.text : session.evaluate(node), node, start, end }
  })
}

function splat(session: PsSession, node: PsVariable): GivenArgument[] {
  const { start, end } = session.shell.spanOf(node)
  const all = session.evaluate(node)
  if (is('table', all)) {
    session.shell.budget.spendOnItems(all.entries.size)
    return [...all.entries].map(([key, value]) => ({ flag: `-${key}:`, value, start, end }))
  }
  if (is('opaque', all)) return [{ value: { kind: 'lines', text: all.text }, start, end }]
  // Only `$args` remembers which of its strings were the names of parameters.
  const keepsNames = node.name.toLowerCase() === 'args'
  return session.bounded(itemsOf(all)).map((value) => {
    const isName = keepsNames && typeof value === 'string' && /^-[a-z]\w*$/i.test(value)
    return isName ? { flag: value, start, end } : { value, start, end }
  })
}
