import type { Template } from '../../analysis/template.ts'
import { type Argument, argumentOf } from '../../analysis/value.ts'
import { pathOf, patternArgument } from '../run/paths.ts'
import { argumentFor } from '../run/programs.ts'
import { is, isMany } from '../run/values.ts'
import type { CmdletRun } from './cmdlet.ts'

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
