import { quote } from '../../syntax/quote.ts'
import { parseOptions } from '../options.ts'
import { launch } from '../run/launch.ts'
import { argumentOf, templateOf } from '../value.ts'
import { linesOf } from './filter.ts'
import { joinArguments, type Model, readInput } from './model.ts'
import { forEachBatch, inGroups, substitute } from './xargs.ts'

const PARALLEL_OPTIONS = {
  jobs: { short: 'jPnN', value: 'required' },
  halt: { value: 'required' },
  joblog: { value: 'required' },
  timeout: { value: 'required' },
  retries: { value: 'required' },
} as const

/** GNU parallel, with one list of items. It hands each line to a shell. */
export const parallel: Model = (run) => {
  const { operands } = parseOptions(run.args, PARALLEL_OPTIONS, { stopAtOperand: true })
  const marker = operands.findIndex((operand) => templateOf(operand) === ':::')
  const items = marker === -1 ? linesOf(readInput(run, [])) : operands.slice(marker + 1).map(templateOf)
  const command = joinArguments(marker === -1 ? operands : operands.slice(0, marker))
  const line = argumentOf(command.includes('{}') ? command : `${command} {}`, run.call)
  return forEachBatch(run, inGroups(items, 1), ([item = '']) =>
    launch(run, { script: substitute(run, line, '{}', command === '' ? item : quote(item)) }),
  )
}
