import { escapeGlob, globMatcher } from '../../analysis/glob.ts'
import { ANYTHING, hasGap, type Template } from '../../analysis/template.ts'
import { type Argument, templateOf } from '../../analysis/value.ts'
import { globUnder, parentOf, providerOf } from '../run/paths.ts'
import { globOf } from '../run/patterns.ts'
import { ANY_LINES, eachMatch, type FileItem, type PsValue } from '../run/values.ts'
import type { CmdletRun } from './cmdlet.ts'

/** A longer list is unknown. */
const MAX_ENTRIES = 1000

const fitsAny = (patterns: readonly Template[]) => {
  const tests = patterns.map((pattern) => globMatcher(globOf(pattern.toLowerCase())))
  return (name: string) => tests.some((fits) => fits(name.toLowerCase()))
}

/** The entries that a path and `-Filter`, `-Include`, `-Exclude`, `-Recurse`, `-File` and `-Directory` pick. */
export function listFiles(cmdlet: CmdletRun, operand: Argument): readonly PsValue[] {
  const { shell } = cmdlet.session
  const path = templateOf(operand.glob ?? operand)
  const folder = shell.locate(operand.glob ? parentOf(templateOf(operand).replace(/[^/]*$/, 'x')) || '.' : path)
  const isDeep = cmdlet.has('recurse') || cmdlet.value('depth') !== undefined
  const last = operand.glob ? [path.slice(path.lastIndexOf('/') + 1).replace(/\\(?=[^])/g, '`')] : []
  const required = [...last, ...cmdlet.texts('filter')].filter((pattern) => pattern !== '*')
  const [included, excluded] = [cmdlet.texts('include'), cmdlet.texts('exclude')]
  if (providerOf(path) || [folder, ...required, ...included, ...excluded].some(hasGap)) return [ANY_LINES]

  function onDisk(): readonly PsValue[] {
    const tests = [...required.map((each) => [each]), ...(included.length > 0 ? [included] : [])].map(fitsAny)
    const isExcluded = fitsAny(excluded)
    const items: FileItem[] = []
    const folders = [folder]
    for (const parent of folders) {
      const entries = shell.options.entriesOf?.(parent)
      if (!entries || items.length > MAX_ENTRIES || !shell.budget.affordsText(entries.length)) return [ANY_LINES]
      for (const entry of entries) {
        const isFolder = entry.endsWith('/')
        const name = isFolder ? entry.slice(0, -1) : entry
        const text = `${parent.replace(/\/$/, '')}/${name}`
        // Windows hides `.git`, but no other name for its dot.
        if (name === '.git' && !cmdlet.has('force')) continue
        if (isFolder && isDeep && name !== '.git') folders.push(text)
        if (!cmdlet.has(isFolder ? 'file' : 'directory') && !isExcluded(name) && tests.every((fits) => fits(name)))
          items.push({ kind: 'file', text, isFolder, isDeep })
      }
    }
    return items
  }

  // A glob needs no look at the disk, until something tells its files apart.
  const picksByName = excluded.length === 0 && required.length + included.length <= 1
  if (!picksByName || cmdlet.has('file') || cmdlet.has('directory')) return onDisk()
  const glob = globUnder(folder, required[0] ?? included[0] ?? '*', isDeep)
  return [{ kind: 'file', text: `${folder}/${ANYTHING}`, glob, isDeep, matches: onDisk }]
}

/** The item for a path, which with wildcards stands for all that match. */
export function fileItem(cmdlet: CmdletRun, operand: Argument): FileItem {
  const { shell } = cmdlet.session
  const text = shell.locate(templateOf(operand))
  if (!operand.glob) return { kind: 'file', text }
  const written = templateOf(operand.glob)
  const glob = /^(?:\/|[a-z]:)/i.test(written) ? written : `${escapeGlob(shell.cwd)}/${written}`
  return { kind: 'file', text, glob, matches: () => listFiles(cmdlet, operand).flatMap(eachMatch) }
}
