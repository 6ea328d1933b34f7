import { globMatcher } from '../glob.ts'
import { parseOptions } from '../options.ts'
import type { EffectSummary, Model, ProgramRun } from '../programs/model.ts'
import { launch } from '../run/launch.ts'
import { hasGap } from '../template.ts'
import { type Argument, argumentOf, templateOf } from '../value.ts'
import { runManager, VALUED } from './package-managers.ts'
import { nearestPackage, workspacesOf, runOne, runWithHooks } from './packages.ts'

const CONCURRENTLY = { names: { short: 'ncpsmt', ...VALUED }, 'prefix-colors': VALUED, prefix: VALUED, success: VALUED }
const MONOREPO = { filter: { short: 'F', ...VALUED }, scope: VALUED, concurrency: VALUED, 'dry-run': {}, dry: {} }

/** Runs the scripts that the first word of `text` picks, with the other words as their arguments. */
function runMatching(run: ProgramRun, argument: Argument, text: string, asPath: (name: string) => string): void {
  const owner = nearestPackage(run.shell, run.shell.cwd)
  const [pattern, ...words] = text.split(' ')
  const fits = globMatcher(asPath(pattern!), 'path')
  const args = words.filter((word) => word !== '--').map((word) => argumentOf(word, argument))
  for (const name of Object.keys(owner?.manifest.scripts ?? {}))
    if (fits(asPath(name))) runWithHooks(run, owner!, name, args)
}

/** `run-s clean build:*`, where a `*` stops at a colon. */
function runAll(run: ProgramRun): void {
  for (const each of parseOptions(run.args, {}).operands)
    runMatching(run, each, templateOf(each.glob ?? each), (name) => name.replaceAll(':', '/'))
}

/** `concurrently "tsc -w" npm:watch:*` */
function runConcurrently(run: ProgramRun): void {
  for (const each of parseOptions(run.args, CONCURRENTLY).operands) {
    const text = /^(?:p?npm|yarn|bun):(.+)/.exec(templateOf(each.glob ?? each))?.[1]
    if (text) runMatching(run, each, text, (name) => name)
    else launch(run, { script: each })
  }
}

/** `turbo run clean` and `lerna run clean`. The tasks that these depend on are not followed. */
function runInWorkspaces(run: ProgramRun): void {
  const { options, operands, separator } = parseOptions(run.args, MONOREPO)
  const tasks = operands.slice(0, separator).map(templateOf)
  if (options.some(({ name }) => name.startsWith('dry')) || (run.call.program === 'lerna' && tasks[0] !== 'run')) return
  const filters = options.flatMap(({ name, value }) => (value && name !== 'concurrency' ? templateOf(value) : []))
  for (const owner of workspacesOf(run.shell, run.shell.cwd, filters))
    for (const task of tasks) runWithHooks(run, owner, task, operands.slice(tasks.length))
}

/** `node --run name -- args` */
function runByNode(run: ProgramRun): void {
  const [option, name, , ...args] = run.args
  const owner = name && templateOf(option!) === '--run' && nearestPackage(run.shell, run.shell.cwd)
  if (owner) runOne(run, owner, templateOf(name), args)
}

/** The programs that run the scripts of a package.json. */
export const SCRIPT_RUNNERS: Readonly<Record<string, (run: ProgramRun) => void>> = {
  npm: runManager,
  pnpm: runManager,
  yarn: runManager,
  bun: runManager,
  'npm-run-all': runAll,
  'run-s': runAll,
  'run-p': runAll,
  concurrently: runConcurrently,
  turbo: runInWorkspaces,
  lerna: runInWorkspaces,
  node: runByNode,
}

/** Adds the running of scripts to what else is `known` of a program, such as `pnpm exec`. */
export function withPackageScripts(
  follow: (run: ProgramRun) => void,
  known: { readonly model: Model | undefined; readonly effects: EffectSummary | undefined } | undefined,
): { model: Model; effects: EffectSummary } {
  return {
    model(run) {
      const outcome = known?.model ? known.model(run) : 'unmodelled'
      if (outcome === 'unmodelled' && run.shell.options.scripts) follow(run)
      return outcome
    },
    effects(args) {
      const others = known?.effects ? known.effects(args) : {}
      // Node runs a package script only after `--run`.
      const [first = ''] = args
      return others && { ...others, opensScript: follow !== runByNode || first === '--run' || hasGap(first) }
    },
  }
}
