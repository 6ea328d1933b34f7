// What is known of common programs and builtins, apart from their models. It imports none of those, so it is cheap to load.

export interface Facts {
  /** It changes no file and starts no other program: always, or when its arguments pass this test. */
  readonly readOnly?: boolean | Test
  /** It leaves the text of the files that it names alone, or at least that of messages and scripts. */
  readonly keepsFiles?: boolean
  /** It prints nothing. */
  readonly silent?: boolean
  /** A script expects it to work, unless the script says what to do when it fails. */
  readonly routine?: boolean
  /** It changes more of the shell's state than the variables and files that it names. */
  readonly steers?: boolean
  /** It takes `name=value`, which is expanded as an assignment is. */
  readonly declares?: boolean
  /** It runs Bourne shell code. */
  readonly isShell?: boolean
}

/** Assigning to one of these cannot change what a program does. In zsh, `path` is `PATH`. */
export const HARMLESS_VARIABLE = /^(?:(?!path$)[a-z_][a-z\d_]*|LANG|LC_[A-Z]+|TZ|IFS|NO_COLOR)$/

type Test = (args: readonly string[]) => boolean

const without =
  (pattern: RegExp): Test =>
  (args) =>
    !args.some((text) => pattern.test(text))

const only =
  (pattern: RegExp): Test =>
  (args) =>
    args.every((text) => pattern.test(text))

const operandsIn = (args: readonly string[]) => args.filter((text) => !/^-./.test(text))

/** Printing lines by number or pattern, or one substitution with no `w` or `e` flag. */
const SED_SCRIPT = /^(?:(?:[\d$,+; pdq]|\/[^\\/[\n]*\/)+|s([/|#])(?:(?:(?!\1)[^\\[\n]|\\.)*\1){2}[gpI]*)$/

const sedOnlyPrints: Test = (args) => only(/^(?:[^-]|-[nEr]+$)/)(args) && SED_SCRIPT.test(operandsIn(args)[0] ?? '')

const GIT_LISTING_OPTION =
  /^(?:-[arvl]+|--(?:all|remotes|verbose|list|show-current|(?:no-)?(?:merged|contains|color)|(?:sort|format)=.*))$/

/** Each git subcommand that may only read, with the rest of the line that keeps it so. */
function gitOnlyReads(args: readonly string[]): boolean {
  let at = 0
  while (args[at] === '-C' || args[at] === '--no-pager') at += args[at] === '-C' ? 2 : 1
  const [subcommand = '', ...rest] = args.slice(at)
  if (!without(/^(?:--(?:ou|op|ext-|up|exe)|-\w*O)/)(rest)) return false
  if (subcommand === 'branch' || subcommand === 'tag') {
    const lists = rest.some((text) => /^--(?:list|contains|merged|no-merged)$/.test(text))
    return rest.every((text) => GIT_LISTING_OPTION.test(text) || (lists && text[0] !== '-'))
  }
  return GIT_READERS.test(`${subcommand} ${rest[0] ?? ''}`)
}

const GIT_READERS =
  /^(?:(?:status|diff|diff-tree|log|shortlog|show|show-ref|for-each-ref|blame|grep|ls-files|ls-tree|rev-parse|rev-list|cat-file|merge-base|describe|check-ignore) .*|stash (?:list|show)|worktree list|reflog (?:show|-\d+)?|remote (?:get-url)?|config (?:get|list|-l|--list|--get(?:-all|-regexp)?))$/s

/** With a field, a body or a method, `gh api` may send something. */
const ghApiOnlyGets = without(/^(?:-\w*[XfF]|--(?:m|f|r|inp))/)

const ghOnlyReads: Test = ([group, ...rest]) =>
  group === 'api'
    ? ghApiOnlyGets(rest)
    : /^(?:(?:pr|issue|run|repo|release|workflow) (?:view|list|status|checks|diff|watch)|search .*)$/.test(
        `${group} ${rest[0]}`,
      )

/** A program may stand in several rows. */
const ROWS: readonly (readonly [names: string, facts: Facts])[] = [
  [
    `: true false test [ echo pwd cd pushd popd shift exit return break continue type which sleep wait date printenv
     whoami id uname ps pgrep ls stat du df basename dirname realpath readlink cat head tail wc grep egrep fgrep cut tr
     nl tac rev fold paste column seq diff cmp comm od hexdump jq md5sum sha1sum sha256sum`,
    { readOnly: true, keepsFiles: true },
  ],
  ['git', { readOnly: (args) => args.join(' ') === 'remote -v' || gitOnlyReads(args) }],
  ['gh', { readOnly: ghOnlyReads }],
  ['rg', { readOnly: without(/^--(?:pre|hostname-bin)/) }],
  ['find', { readOnly: without(/^-(?:delete|exec|ok|fprint|fls)/) }],
  ['sort tree', { readOnly: without(/^(?:-\w*[oR]|--[oc])/) }],
  ['file', { readOnly: without(/^(?:-\w*C|--c)/) }],
  ['base64', { readOnly: without(/^(?:-\w*o|--o)/) }],
  ['uniq', { readOnly: (args) => operandsIn(args).length <= 1 }],
  ['sed', { readOnly: sedOnlyPrints }],
  ['awk', { readOnly: without(/^-[^Fv]|system|[>|@]/) }],
  ['printf print', { readOnly: without(/^-\w*v/) }],
  ['set', { readOnly: only(/^(?:[-+][euxo]+|pipefail)$/) }],
  ['read', { readOnly: (args) => args.every((text) => text === '-r' || HARMLESS_VARIABLE.test(text)) }],
  [
    'git gh rg find file uniq less more bat xxd shellcheck commitlint chown chgrp mkdir rmdir sync',
    { keepsFiles: true },
  ],
  ['mkdir rmdir sleep wait sync', { silent: true }],
  ['cd pushd popd mkdir touch cp mv rm chmod cat tee echo printf :', { routine: true }],
  ['cd pushd popd set shift shopt setopt unsetopt export', { steers: true }],
  ['declare typeset local export readonly integer', { declares: true }],
  ['sh bash dash ash zsh ksh mksh', { isShell: true }],
]

/** It has every key, so that all entries have one shape and V8 reads them quickly. */
export const NO_FACTS: Facts = {
  readOnly: false,
  keepsFiles: false,
  silent: false,
  routine: false,
  steers: false,
  declares: false,
  isShell: false,
}
let table: ReadonlyMap<string, Facts> | undefined

function indexRows(): ReadonlyMap<string, Facts> {
  const byName = new Map<string, Facts>()
  for (const [names, facts] of ROWS) {
    for (const name of names.split(/\s+/)) byName.set(name, Object.assign(byName.get(name) ?? { ...NO_FACTS }, facts))
  }
  return byName
}

export const factsOf = (program: string | undefined): Facts => (table ??= indexRows()).get(program ?? '') ?? NO_FACTS

export const listedPrograms = (): string[] => [...(table ??= indexRows()).keys()]

/** Whether it is `sh`, `bash` or one of their relatives. */
export const isShell = (program: string): boolean => factsOf(program).isShell === true

/** Whether its arguments are assignments, as those of `export` and `local` are. */
export const declaresVariables = (program: string): boolean => factsOf(program).declares === true
