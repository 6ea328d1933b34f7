// The programs that only read, each with the options that keep it so. What is not listed needs approval: among others
// `git -c`, `--output`, `--ext-diff`, `--textconv`, `--no-index`, `git grep -O`, `grep -R`, `rg --pre` and `tail -f`,
// and every option whose value is a file.
import type { OptionSpec, OptionTable } from '../../analysis/options.ts'

export interface ReadOnlyProgram {
  readonly options: OptionTable
  /** The first operand is a pattern and no path, unless `-e` gives one. */
  readonly searches?: boolean
}

function table(value: NonNullable<OptionSpec['value']>, letters: string, names: string): OptionTable {
  const short = [...letters].map((letter) => [`-${letter}`, { short: letter, shortOnly: true, value }])
  const long = names.match(/\S+/g)?.map((name) => [name, { value }]) ?? []
  return Object.fromEntries([...short, ...long])
}

/** Switches, where a long one may have `=value`. */
const flags = (letters: string, names = '') => table('none', letters, names)
/** Options whose value may be the next word. */
const valued = (letters: string, names = '') => table('required', letters, names)

/** As in `head -20` and `git log -5`. */
const DIGITS = '0123456789'

const DIFF = {
  ...flags(
    'pswbazRW',
    `patch no-patch stat numstat shortstat summary name-only name-status raw unified word-diff color no-color check
     ignore-all-space ignore-space-change find-renames no-renames diff-filter function-context exit-code quiet text
     no-ext-diff no-textconv`,
  ),
  ...table('attached', 'UM', ''),
  ...valued('SG'),
}

const LOG = {
  ...DIFF,
  ...flags(
    `i${DIGITS}`,
    `oneline format pretty graph decorate abbrev-commit date all follow reverse merges no-merges first-parent
     max-count skip since until author grep`,
  ),
  ...valued('nL'),
}

const SEARCH = {
  ...flags(
    'nivwclqoFHP',
    `line-number ignore-case invert-match word-regexp count files-with-matches files-without-match only-matching
     fixed-strings quiet color`,
  ),
  ...valued('eABCm', 'regexp context after-context before-context max-count'),
}

const HEAD_AND_TAIL = { ...flags(`qv${DIGITS}`), ...valued('nc', 'lines bytes') }

export const READ_ONLY = new Map<string, ReadOnlyProgram>([
  ['git diff', { options: { ...DIFF, ...flags('', 'cached staged merge-base') } }],
  ['git show', { options: LOG }],
  ['git log', { options: LOG }],
  ['git blame', { options: { ...flags('wlsep', 'porcelain line-porcelain date'), ...valued('L') } }],
  [
    'git grep',
    { options: { ...SEARCH, ...flags('EILhpW', 'extended-regexp cached untracked name-only') }, searches: true },
  ],
  ['git ls-files', { options: flags('zcomds', 'cached others modified deleted stage exclude-standard eol') }],
  ['git rev-parse', { options: flags('q', 'verify quiet short abbrev-ref show-toplevel') }],
  ['git cat-file', { options: flags('ptse') }],
  [
    'grep',
    {
      options: {
        ...SEARCH,
        ...flags('rEILhsx', 'recursive extended-regexp'),
        ...valued('', 'include exclude exclude-dir'),
      },
      searches: true,
    },
  ],
  [
    'rg',
    {
      options: {
        ...SEARCH,
        ...flags('NSUsx', 'smart-case multiline hidden no-heading'),
        ...valued('gtT', 'glob type type-not'),
      },
      searches: true,
    },
  ],
  ['cat', { options: flags('nbsAETv', 'number') }],
  ['head', { options: HEAD_AND_TAIL }],
  ['tail', { options: HEAD_AND_TAIL }],
  ['wc', { options: flags('lwcmL', 'lines words bytes chars') }],
  ['ls', { options: flags('laAhdRrtSF1', 'all') }],
])
