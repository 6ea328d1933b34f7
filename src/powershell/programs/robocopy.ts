import type { Model } from '../../analysis/programs/model.ts'
import { templateOf } from '../../analysis/value.ts'
import { pathOf } from '../run/paths.ts'
import { startProgram } from '../run/programs.ts'

/** With `/MIR` or `/PURGE`, it removes what the source lacks, as `rsync --delete` does. `/L` only lists. */
export const robocopy: Model = ({ shell, call, args }) => {
  const [source, destination, ...rest] = args.map((argument) => pathOf(shell, templateOf(argument.glob ?? argument)))
  const has = (pattern: RegExp) => rest.some((word) => pattern.test(word))
  if (!has(/^\/\/?(?:mir|purge)$/i) || has(/^\/\/?l$/i)) return 'unmodelled'
  let excludes = false
  const excluded = rest.flatMap((word) => {
    if (!word.startsWith('/')) return excludes ? `--exclude=${word}` : []
    excludes = /^\/\/?x[df]$/i.test(word)
    return []
  })
  startProgram(shell, ['rsync', '--delete', ...excluded, `${source}/`, destination!], call)
  return 'maybe'
}
