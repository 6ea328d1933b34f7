// The tools of a worker. They have the names and arguments that models know from coding agents.
import { z } from 'zod'
import { linesOf } from '../../repo/snapshot/hunks.ts'
import { toolsWith } from '../../tools/tool.ts'
import { globFinder } from '../plan/globs.ts'
import type { WorkerAssignment } from '../session.ts'
import type { ReviewedTree } from './tree.ts'

const DEFAULT_LINES = 500
const MAX_RESULTS = 200
const MAX_LINE_LENGTH = 1000
const MAX_OUTPUT_LENGTH = 40_000

const tool = toolsWith<void>()

/** Models send `null` for an argument that they mean to leave out. */
const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined)

const folder = optional(z.string()).describe('A file or folder to stay in')

/** As many rows as fit. `more` gets the number shown, and says how to see the rest. */
function listing(rows: readonly string[], total: number, more: (shown: number) => string) {
  let room = MAX_OUTPUT_LENGTH
  const shown = rows.map((row) => row.slice(0, MAX_LINE_LENGTH)).filter((row) => (room -= row.length + 1) >= 0)
  return { text: [...shown, ...(shown.length < total ? [more(shown.length)] : [])].join('\n') || 'Nothing.' }
}

const narrowIt = (): string => 'There are more. Narrow the search.'

export function readingTools(tree: ReviewedTree): WorkerAssignment['tools'] {
  /** A glob is matched from the root and from the folder, since models write it both ways. */
  function filterOf(path = '', glob?: string): (file: string) => boolean {
    const name = tree.nameOf(path)
    const prefix = name === '' ? '' : `${name}/`
    const matches = glob ? globFinder([glob]) : undefined
    return (file) =>
      `${file}/`.startsWith(prefix) && (!matches || !!matches(file) || !!matches(file.slice(prefix.length)))
  }

  const read = tool({
    name: 'read',
    description: 'Read a file of the reviewed code, with line numbers.',
    input: z.object({
      file_path: z.string(),
      offset: optional(z.int().positive()).describe('The first line, from 1'),
      limit: optional(z.int().positive()).describe('How many lines'),
    }),
    readOnly: true,
    async run({ file_path: path, offset = 1, limit = DEFAULT_LINES }) {
      const text = await tree.read(tree.nameOf(path))
      if (text === undefined) {
        return { text: `${path} is no text file of the reviewed code. Ignored and secret files are not part of it.` }
      }
      const rest = linesOf(text).slice(offset - 1)
      const rows = rest.slice(0, limit).map((line, index) => `${offset + index}: ${line}`)
      return listing(rows, rest.length, (shown) => `The file goes on. Read from offset ${offset + shown}.`)
    },
  })

  const grep = tool({
    name: 'grep',
    description: 'Search the reviewed code with a Perl regular expression.',
    input: z.object({
      pattern: z.string().min(1),
      path: folder,
      include: optional(z.string()).describe('A glob of files'),
    }),
    readOnly: true,
    async run({ pattern, path, include }) {
      const matches = await tree.search(pattern, filterOf(path, include), MAX_RESULTS + 1)
      const rows = matches.slice(0, MAX_RESULTS).map((match) => `${match.path}:${match.line}: ${match.text}`)
      return listing(rows, matches.length, narrowIt)
    },
  })

  const glob = tool({
    name: 'glob',
    description: 'List the files of the reviewed code that match a glob.',
    input: z.object({ pattern: z.string().min(1), path: folder }),
    readOnly: true,
    async run({ pattern, path }) {
      const paths = (await tree.paths()).filter(filterOf(path, pattern))
      return listing(paths.slice(0, MAX_RESULTS), paths.length, narrowIt)
    },
  })

  return [read, grep, glob]
}
