import { launch } from '../run/launch.ts'
import { ANYTHING } from '../template.ts'
import { type Argument, templateOf, UNKNOWN } from '../value.ts'
import { type Model, ONE_ARGUMENT, type EffectSummary } from './model.ts'
import { substitute } from './xargs.ts'

const ACTION = /^-(?:exec|ok)(dir)?$/
const TEST_WITH_VALUE = /^-(?:i?(?:name|path|regex|lname|wholename)|f?printf?|newer\w*)$/

/** Each `-exec` may run, for a file of which only the starting point is known. */
export const find: Model = (run) => {
  const { shell, args } = run
  const texts = args.map(templateOf)
  const firstPath = texts.findIndex((text) => !/^-[HLP]$/.test(text))
  const firstTest = texts.findIndex((text, nth) => nth >= firstPath && /^[-(!]/.test(text))
  const starts = texts.slice(firstPath, firstTest)
  for (let at = 0; at < args.length; at++) {
    if (TEST_WITH_VALUE.test(texts[at]!)) at++
    const action = ACTION.exec(texts[at] ?? '')
    if (!action || TEST_WITH_VALUE.test(texts[at - 1] ?? '')) continue
    const inFolder = action[1] !== undefined
    const path =
      (inFolder || starts.length === 0 ? './' : starts.length === 1 ? starts[0] : '') + shell.unknowns.fresh()
    const argv: Argument[] = []
    for (at++; at < args.length && texts[at] !== ';' && !(texts[at] === '+' && texts[at - 1] === '{}'); at++)
      argv.push(substitute(run, args[at]!, '{}', path))
    shell.maybeRun(() => launch(run, { argv, cwd: inFolder ? UNKNOWN : undefined }))
  }
  return 'unmodelled'
}

export const findEffects: EffectSummary = (args) => {
  const programs = args.filter((_, nth) => nth > 0 && (args[nth - 1] === ONE_ARGUMENT || ACTION.test(args[nth - 1]!)))
  return args.includes(ANYTHING) || programs.some((name) => name.includes('{}')) ? undefined : { programs }
}
