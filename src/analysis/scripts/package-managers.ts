// npm, pnpm, yarn and bun, as far as they run the scripts of a package.json.
import { type ParsedOption, parseOptions } from '../options.ts'
import type { ProgramRun } from '../programs/model.ts'
import { argumentOf, templateOf } from '../value.ts'
import { nearestPackage, workspaceRoot, workspacesOf, runOne, runWithHooks } from './packages.ts'

export const VALUED = { value: 'required' } as const
const OPTIONS = {
  prefix: { short: 'C', ...VALUED },
  dir: VALUED,
  cwd: VALUED,
  filter: { short: 'F', ...VALUED },
  workspace: VALUED,
  include: VALUED,
  loglevel: VALUED,
  workspaces: {},
  ws: {},
  recursive: { short: 'r' },
  'workspace-root': { short: 'w' },
  'ignore-scripts': {},
  global: { short: 'g' },
  help: { short: 'h' },
} as const
const NPM_OPTIONS = { ...OPTIONS, 'workspace-root': {}, workspace: { short: 'w', ...VALUED } } as const

const INSTALLING = ['preinstall', 'install', 'postinstall', 'prepare']
const PACKING = ['prepack', 'prepare', 'postpack']
/** The scripts that a manager's own commands run. */
const LIFECYCLES = new Map(
  Object.entries({
    install: INSTALLING,
    i: INSTALLING,
    ci: INSTALLING,
    pack: PACKING,
    publish: ['prepublishOnly', ...PACKING, 'publish', 'postpublish'],
    version: ['preversion', 'version', 'postversion'],
  }),
)

/** Commands that go before a script of the same name, unless `run` is written. npm runs only a few without it. */
const OWN_COMMANDS: Readonly<Record<string, RegExp>> = {
  npm: /^(?!(?:t|tst|test|start|stop|restart)$)/,
  pnpm: /^(?:add|audit|config|create|deploy|dlx|exec|fetch|init|link|list|patch|prune|rebuild|remove|setup|update|why)$/,
  yarn: /^(?:add|audit|cache|config|create|dlx|exec|info|init|link|list|node|remove|upgrade|why)$/,
  bun: /^(?:add|build|create|exec|init|link|pm|remove|test|update|upgrade|x)$/,
}

/** npm takes its options from anywhere before `--`. The others pass on all that follows the script's name. */
function readCommand({ call, args }: ProgramRun) {
  const options: ParsedOption<keyof typeof OPTIONS>[] = []
  const filters: string[] = []
  const isNpm = call.program === 'npm'
  let rest = isNpm ? args.map((each) => (templateOf(each) === '-ws' ? argumentOf('--ws', each) : each)) : args
  if (isNpm) {
    const parsed = parseOptions(rest, NPM_OPTIONS)
    options.push(...parsed.options)
    rest = [argumentOf('--', call), ...parsed.operands]
  }
  function nextWord(): string {
    const parsed = parseOptions(rest, OPTIONS, { stopAtOperand: true })
    options.push(...parsed.options)
    rest = parsed.operands.slice(1)
    return parsed.operands[0] ? templateOf(parsed.operands[0]) : ''
  }

  let word = nextWord()
  if (call.program === 'yarn' && /^workspaces?$/.test(word)) {
    filters.push(word === 'workspace' ? nextWord() : '*')
    word = nextWord()
    if (word === 'foreach') word = nextWord()
  }
  const isRun = word === 'run' || word === 'run-script'
  const name = isRun ? nextWord() : word || (call.program === 'yarn' && args.length === 0 ? 'install' : '')
  const given = (...names: string[]) => options.filter((option) => names.includes(option.name))
  const valuesOf = (...names: string[]) => given(...names).flatMap(({ value }) => (value ? templateOf(value) : []))
  return {
    name: isNpm && !isRun && /^ts?t?$/.test(name) ? 'test' : name,
    isRun,
    args: !isNpm && rest[0] && templateOf(rest[0]) === '--' ? rest.slice(1) : rest,
    has: (...names: string[]) => given(...names).length > 0,
    folder: valuesOf('prefix', 'dir', 'cwd').at(-1) ?? '.',
    filters: [...filters.filter((each) => each !== '*'), ...valuesOf('filter', 'workspace', 'include')],
    isForAll: filters.length > 0 || given('recursive', 'workspaces', 'ws').length > 0,
  }
}

export function runManager(run: ProgramRun): void {
  const { shell, call } = run
  const { name, isRun, args, has, folder, filters, isForAll } = readCommand(run)
  const lifecycle = isRun ? undefined : LIFECYCLES.get(name)
  if (name === '' || has('help', 'global') || (!isRun && !lifecycle && OWN_COMMANDS[call.program!]!.test(name))) return
  // `npm install left-pad` runs no script of the project, and a bare `npm version` only prints.
  const hasOperand = args.some((each) => !templateOf(each).startsWith('-'))
  if (lifecycle === INSTALLING ? hasOperand : lifecycle && name === 'version' && args.length === 0) return
  const ignoresScripts =
    has('ignore-scripts') || (lifecycle && args.some((each) => templateOf(each) === '--ignore-scripts'))

  const start = shell.locate(folder)
  const single = () => (has('workspace-root') ? workspaceRoot(shell, start)?.root : nearestPackage(shell, start))
  for (const owner of isForAll || filters.length > 0 ? workspacesOf(shell, start, filters) : [single()]) {
    if (!owner) continue
    // Yarn has had no pre and post scripts since its version 2.
    const isModernYarn = call.program === 'yarn' && /^yarn@(?!1\.)/.test(String(owner.manifest.packageManager))
    const runScript = ignoresScripts || isModernYarn ? runOne : runWithHooks
    if (!lifecycle) runScript(run, owner, name, args)
    else if (!ignoresScripts) for (const each of lifecycle) runOne(run, owner, each)
  }
}
