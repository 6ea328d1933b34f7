import { anyOf } from '../../analysis/answer.ts'
import { escapeGlob } from '../../analysis/glob.ts'
import { ANYTHING, hasGap, type Template } from '../../analysis/template.ts'
import { type Argument, templateOf } from '../../analysis/value.ts'
import { globUnder, leafOf, parentOf, providerOf } from '../run/paths.ts'
import { isLike } from '../run/patterns.ts'
import { printedBy, startProgram } from '../run/programs.ts'
import { ANY_LINES, type FileItem, type PsValue } from '../run/values.ts'
import type { CmdletRun } from './cmdlet.ts'

/** The entries that a path and `-Filter`, `-Include`, `-Exclude`, `-Recurse`, `-File` and `-Directory` pick. */
export function listFiles(cmdlet: CmdletRun, operand: Argument): readonly PsValue[] {
  const { session, use } = cmdlet
  const { shell } = session
  const path = templateOf(operand.glob ?? operand)
  const folder = shell.locate(operand.glob ? parentOf(templateOf(operand).replace(/[^/]*$/, 'x')) || '.' : path)
  if (providerOf(path) || hasGap(folder)) return [ANY_LINES]
  const recursive = cmdlet.has('recurse') || cmdlet.value('depth') !== undefined
  const required = [
    ...(operand.glob ? [path.slice(path.lastIndexOf('/') + 1).replace(/\\(?=[^])/g, '`')] : []),
    ...cmdlet.texts('filter'),
  ]
  const [included, excluded] = [cmdlet.texts('include'), cmdlet.texts('exclude')]
  const type = cmdlet.has('file') ? ['-type', 'f'] : cmdlet.has('directory') ? ['-type', 'd'] : []
  const narrowest = required.find((pattern) => pattern !== '*')

  const tests = [...(recursive ? [] : ['-maxdepth', '1']), ...type, ...(narrowest ? ['-iname', narrowest] : [])]
  const found = printedBy(shell, () => startProgram(shell, ['find', folder, '-mindepth', '1', ...tests], use))
  const paths = session.lines(found)
  if (paths.every((each) => typeof each === 'string')) {
    const fits = (name: Template, patterns: readonly Template[]) =>
      anyOf(patterns.map((pattern) => isLike(name, pattern, shell.budget)))
    const isPicked = (name: Template) =>
      required.every((pattern) => fits(name, [pattern]) !== 'no') &&
      (included.length === 0 || fits(name, included) !== 'no') &&
      fits(name, excluded) !== 'yes'
    // Windows hides `.git`, but no other name for its dot.
    const isShown = (each: Template) => cmdlet.has('force') || !/\/\.git(?:\/|$)/.test(each.slice(folder.length))
    return paths.filter((each) => isShown(each) && isPicked(leafOf(each))).map((text) => ({ kind: 'file', text }))
  }
  // Without a look at the disk, a glob is all that can be said.
  if (excluded.length > 0 || (type.length > 0 && !narrowest && included.length === 0 && !recursive)) return [ANY_LINES]
  const patterns = included.length > 0 ? included : [narrowest ?? '*']
  return patterns.map((pattern) => ({
    kind: 'file',
    text: `${folder}/${ANYTHING}`,
    glob: globUnder(folder, pattern, recursive),
  }))
}

/** The item for a path, which with wildcards stands for all that match. */
export function fileItem({ session: { shell } }: CmdletRun, operand: Argument): FileItem {
  const text = shell.locate(templateOf(operand))
  if (!operand.glob) return { kind: 'file', text }
  const glob = templateOf(operand.glob)
  return { kind: 'file', text, glob: /^(?:\/|[a-z]:)/i.test(glob) ? glob : `${escapeGlob(shell.cwd)}/${glob}` }
}
