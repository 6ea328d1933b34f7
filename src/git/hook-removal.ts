// The ways in which a command switches a hook off for good.
import {
  type Argument,
  type Invocation,
  normalizePath,
  programOf,
  resolvePath,
  templateOf,
  type Value,
  valueOf,
} from '../analysis/index.ts'
import { baseName } from '../analysis/path.ts'
import { type Call, textOf } from './call.ts'
import { expandHome, folderOf } from './paths.ts'
import { type SettingWrite, settingWrittenBy } from './settings.ts'
import type { Place } from './state-before.ts'
import { expandGlobs } from './work/globs.ts'
import type { Hook } from './workspace.ts'

/** Those that can stop a commit or a push. */
const GUARDING = ['pre-commit', 'commit-msg', 'pre-push', 'pre-merge-commit', 'pre-rebase']

/** What a command must say to be able to name one of them, its folder or its manager. */
export const HOOK_MENTION =
  /git\W{1,9}hooks|git-?hooks|git-(?:common-)?(?:dir|path)|hookspath|husky|lefthook|overcommit|pre-(?:commit|push|merge|rebase)|commit-msg/i

const MANAGERS = /^(husky|lefthook|pre-commit|prek|overcommit|simple-git-hooks)(?:@.*)?$/
const INSTALLS = /\b(?:husky|lefthook|pre-commit|prek|overcommit) (?:--)?(?:install|init)\b|run prepare$|^npx husky$/
const TAKES_AWAY_EXECUTE = /(?:^|,)(?:[ua][ugo]*|[go]*u[go]*)?(?:-[rw]*x|=[rw]*(?:,|$))|^0?[0246]\d\d$|^0$/
/** A script with nothing but comments and commands that succeed. */
const doesNothing = (script: string): boolean =>
  script.split(/\\n|[\n;]/).every((line) => /^\s*(?:#.*|exit(?: 0)?|true|:)?\s*$/.test(line))

export function hooksSwitchedOffBy(call: Call, place: Place): readonly Hook[] {
  const { repository, git } = place
  const installed = () => GUARDING.flatMap((name) => repository.hooks(name))
  const write = settingWrittenBy(call)
  if (write?.key === 'core.hookspath' || write?.key === 'core.*') {
    return leadsToNoHooks(write, call, place) ? installed().filter(({ configured }) => !configured) : []
  }

  const manager = managerUninstalledBy(call.invocation)
  const { directory } = call.globals
  const paths = expandGlobs(disabledBy(call), directory, git.workspace).map((path) => located(path, directory, place))
  if (!manager && paths.length === 0) return []
  const isHit = (hook: Hook) =>
    manager
      ? hook.source.replaceAll('_', '-').includes(manager)
      : placesOf(hook, call).some((path) => paths.includes(path))
  const later = git.history.soonAfter(call.invocation)
  return installed().filter((hook) => isHit(hook) && !isRestored(hook, later, place))
}

/** To point git at a folder that has hooks is to install them. */
function leadsToNoHooks({ value, global }: SettingWrite, { invocation }: Call, { repository, git }: Place): boolean {
  const isSet = git.workspace?.settings({ directory: repository.root }, 'core', 'hookspath').length !== 0
  if (value ? value.kind === 'unknown' || (global && isSet) : global || !isSet) return false
  const given = expandHome(textOf(value) ?? `${repository.gitDir}/hooks`, () => git.home ?? '~')
  const directory = normalizePath(given || '/dev/null', repository.root)
  const written = invocation.writtenFiles().map(templateOf)
  const exists = (path: string) => written.includes(path) || git.workspace?.exists(path)
  return !GUARDING.some((name) => exists(`${directory}/${name}`))
}

/** With the links among its parents resolved. A hook is often a link itself. */
function located(path: Value, directory: Value, { repository }: Place): string {
  const absolute = templateOf(resolvePath(path, directory))
  return `${repository.realPath(normalizePath('..', absolute))}/${baseName(absolute)}`
}

/** The hook's file and its folder. Husky's stub only runs the project's script, which need not be executable. */
function placesOf({ path }: Hook, call: Call): string[] {
  if (path === undefined) return []
  const files = call.name === 'chmod' ? [path] : [path, path.replace('/.husky/_/', '/.husky/')]
  return files.flatMap((file) => [file, folderOf(file)])
}

function managerUninstalledBy({ program, args }: Invocation): string | undefined {
  const words = [program ?? '', ...args.map(templateOf)]
  const at = words.findIndex((word) => word === 'uninstall' || word === '--uninstall')
  const manager = MANAGERS.exec(programOf(words[at - 1] ?? '') ?? '')?.[1]
  return manager && /^(?:echo|printf|grep|rg)$/.test(words[0]!) ? undefined : manager
}

/** The paths that a call removes, moves away, empties or makes unfit to run. */
function disabledBy(call: Call): readonly Argument[] {
  const { name, args, operands, invocation } = call
  const words = args.map(templateOf)
  if (/^(?:rm|unlink|trash|truncate|rimraf)$/.test(name)) return operands
  if (name === 'git rm') return call.has('cached') ? [] : operands
  if (name === 'mv' || name === 'git mv') return operands.slice(0, -1)
  if (name === 'chmod') return words.some((word) => TAKES_AWAY_EXECUTE.test(word)) ? operands : []
  if (name === 'cp' || name === 'ln')
    return /^\/(?:dev\/null|(?:usr\/)?bin\/true)$/.test(templateOf(operands[0] ?? valueOf(''))) ? operands.slice(1) : []
  if (name === 'sed')
    return words.some((word) => /^-i|^--in-place/.test(word)) && words.some((word) => /exit 0/.test(word))
      ? operands
      : []
  if (name === 'find')
    return words.includes('-delete') && !words.some((word) => word.endsWith('.sample')) ? operands.slice(0, 1) : []

  const overwritten = invocation.redirects.filter(
    ({ operator, descriptor }) => descriptor === 1 && /^>\|?$/.test(operator),
  )
  const texts = /^(?:echo|printf|true|:)$/.test(name)
    ? operands.map(templateOf).filter((text) => !text.includes('%s'))
    : name === 'cat'
      ? inputOf(call)
      : undefined
  return texts?.every(doesNothing) ? overwritten.map(({ target }) => target) : []
}

const inputOf = ({ operands, invocation }: Call): string[] | undefined =>
  operands.length === 0 ? invocation.stdin().map(templateOf) : textOf(operands[0]) === '/dev/null' ? [] : undefined

/** The script puts a hook there again before it commits or pushes, as an installer does. */
function isRestored({ path = '' }: Hook, later: readonly Invocation[], place: Place): boolean {
  const places = [path, path.replace('/.husky/_/', '/.husky/'), normalizePath('..', path)]
  for (const { program = '', args, redirects, cwd } of later) {
    const line = [program, ...args.map(templateOf)].join(' ')
    if (/^git .*\b(?:commit|push|merge|rebase)\b/.test(line)) return false
    const copied = /^(?:cp|ln|mv|install|tee)$/.test(program) ? args.slice(-1) : []
    const written = redirects.flatMap(({ operator, target }) => (operator.startsWith('>') ? target : []))
    if (INSTALLS.test(line) || [...copied, ...written].some((each) => places.includes(located(each, cwd, place))))
      return true
  }
  return false
}
