// Reads what is about to leave a repository. Each function takes one process, however many files and commits there are.
import type { Addition, UnpushedCommit } from '../git/workspace.ts'
import { readBytes, statOf } from './files.ts'
import { recordsOf } from './git.ts'
import { unquotePath } from './quoted-names.ts'
import type { Git } from './reader.ts'

/** Enough for any push of new work. The first push of a long history is read only this far back. */
const MAX_COMMITS = 1000

/** Spelled out, since the user's settings may change each of these. */
const PATCH = [
  '--patch',
  '--unified=0',
  '--find-renames',
  '--no-color',
  '--no-relative',
  '--src-prefix=a/',
  '--dst-prefix=b/',
]

/** As git tells them apart. */
const BINARY_PROBE = 8000

/** The text of a file, or a NUL for one that is binary or too large. Windows PowerShell's `>` writes UTF-16. */
export function scannableText(path: string, largest: number): string | undefined {
  if ((statOf(path)?.size ?? 0) > largest) return '\0'
  const bytes = readBytes(path)
  if (bytes?.[0] === 0xff && bytes[1] === 0xfe) return bytes.toString('utf16le', 2)
  return bytes?.subarray(0, BINARY_PROBE).includes(0) ? '\0' : bytes?.toString()
}

/** `sides` are the arguments of `git diff` that say what to compare. */
export const additionsOf = (git: Git, sides: readonly string[]): Addition[] =>
  additionsIn(git(['diff', ...PATCH, ...sides])?.toString() ?? '')

export function unpushedCommits(git: Git, revisions: readonly string[]): UnpushedCommit[] {
  const options = ['--ignore-missing', '--root', '--cc', `--max-count=${MAX_COMMITS}`, '--format=%x00%H %P%n%B%x00']
  const fields =
    git(['log', ...options, ...PATCH, ...revisions, '--not', '--remotes', '--'])
      ?.toString()
      .split(/\0(?=[\da-f]{40,64} )/) ?? []
  return fields.slice(1).map((record) => {
    const [headerEnd, messageEnd] = [record.indexOf('\n'), record.indexOf('\0')]
    const [id = '', parent] = record.slice(0, headerEnd).split(' ')
    return {
      id,
      parent: parent || undefined,
      message: record.slice(headerEnd + 1, messageEnd),
      additions: additionsIn(record.slice(messageEnd + 1)),
    }
  })
}

export function textsHeldBy(git: Git, commit: string, texts: readonly string[], paths: readonly string[]): string[] {
  const search = [
    'grep',
    '--fixed-strings',
    '--only-matching',
    '-h',
    '-I',
    '--no-color',
    '--no-line-number',
    '--no-column',
    '-f',
    '-',
  ]
  return recordsOf(
    git([...search, commit, '--', ...paths.map((path) => `:(literal)${path}`)], Buffer.from(`${texts.join('\n')}\n`)),
    '\n',
  )
}

/** No line of content can pose as a header, since each starts with `+`, `-` or a space. */
function additionsIn(patch: string): Addition[] {
  return `\n${patch}`
    .split('\ndiff --')
    .slice(1)
    .flatMap((section): Addition[] => {
      const [header = '', ...hunks] = section.split('\n@@')
      if (header.includes('\ndeleted file mode')) return []
      const isNew = /\n(?:new file mode|rename to)/.test(header)
      const path = pathIn(header)
      if (header.includes('\nBinary files ')) return [{ path, isNew, line: 1, text: '\0' }]
      return hunks.map((hunk) => {
        const [range = '', ...lines] = hunk.split('\n')
        // A merge has a column for each parent, and only a line that is new to all of them was written in it.
        const added = `${/^@*/.exec(range)![0]}@`.replaceAll('@', '+')
        const text = lines
          .filter((line) => line.startsWith(added))
          .map((line) => line.slice(added.length))
          .join('\n')
        return { path, isNew, line: Number(/\+(\d+)/.exec(range)?.[1]), text }
      })
    })
}

function pathIn(header: string): string {
  const named = /\n\+\+\+ ([^\n\t]*)/.exec(header)?.[1] ?? /\nBinary files .* and ("?b\/.*) differ/.exec(header)?.[1]
  return named === undefined ? header.split('\n', 1)[0]!.replace(/^\w+ /, '') : unquotePath(named).slice('b/'.length)
}
