import type { Template } from '../../analysis/template.ts'
import { type Argument, argumentOf } from '../../analysis/value.ts'
import type { Bound, ParameterSpec } from '../run/binding.ts'
import { pathOf, patternArgument } from '../run/paths.ts'
import { argumentFor } from '../run/programs.ts'
import type { PsSession, Use } from '../run/session.ts'
import { is, isMany, itemsOf, type PsValue, truthOf } from '../run/values.ts'

/** A cmdlet as it runs, with its parameters bound. Names are in lower case. */
export class CmdletRun {
  readonly session: PsSession
  readonly use: Use
  readonly bound: Bound

  constructor(session: PsSession, use: Use, bound: Bound) {
    this.session = session
    this.use = use
    this.bound = bound
  }

  value(name: string): PsValue | undefined {
    return this.bound.named.get(name)?.value
  }

  text(name: string): Template | undefined {
    const value = this.value(name)
    return value === undefined ? undefined : this.session.text(value)
  }

  texts(name: string): Template[] {
    return itemsOf(this.value(name)).map((item) => this.session.text(item))
  }

  /** Whether a switch may be on. */
  has(name: string): boolean {
    return truthOf(this.value(name) ?? false) !== 'no'
  }

  /** The items of a parameter, or else of the pipeline. */
  input(name: string): readonly PsValue[] {
    const value = this.value(name)
    return value === undefined ? (this.use.input ?? []) : itemsOf(value)
  }
}

export interface Cmdlet {
  /** The cmdlets and aliases that behave so. */
  readonly names: string
  /** `none` changes nothing, `session` only what ends with the process, and `any` may change files. */
  readonly effect: 'none' | 'session' | 'any'
  readonly parameters?: readonly ParameterSpec[]
  readonly run: (cmdlet: CmdletRun) => void
}

/** The files that a cmdlet is given by `-Path`, by `-LiteralPath` or, if it `takesInput`, by the pipeline. */
export function operandsOf(cmdlet: CmdletRun, takesInput = true, edit = (path: Template) => path): Argument[] {
  const { session, bound, use } = cmdlet
  const name = bound.named.has('literalpath') ? 'literalpath' : 'path'
  const span = bound.named.get(name) ?? use
  const items = takesInput || bound.named.has(name) ? cmdlet.input(name) : []
  return items.flatMap((item) => {
    if (isMany(item)) return argumentFor(session, item, span)
    const path = pathOf(session.shell, edit(session.text(item)))
    // An empty path is an error, and not the present folder.
    if (path === '') return []
    return name === 'path' && !is('file', item) ? patternArgument(path, span) : argumentOf(path, span)
  })
}
