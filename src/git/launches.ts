import {
  type Argument,
  argumentOf,
  type Launch,
  parseOptions,
  templateOf,
  UNKNOWN,
  type Value,
  valueOf,
} from '../analysis/index.ts'
import type { Call, GlobalOptions } from './call.ts'
import type { GitContext } from './git-context.ts'
import { ifAvailable, type Repository } from './workspace.ts'

const FOR_EACH_REPO_OPTIONS = { config: { value: 'required' } } as const

/** The commands that a git call runs in its turn. */
export function launchesOf(call: Call, git: GitContext): readonly Launch[] {
  if (call.is('git rebase')) {
    const scripts = call.isDryRun ? [] : call.uses('exec').flatMap((option) => option.value ?? [])
    return scripts.map((script) => ({ script, cwd: topOf(call.globals, git) }))
  }
  if (call.name === 'git bisect run') return [{ argv: call.args, cwd: topOf(call.globals, git) }]
  if (call.name === 'git submodule foreach') return inEachSubmodule(call, git)
  if (call.name === 'git for-each-repo') {
    const { operands } = parseOptions(call.args, FOR_EACH_REPO_OPTIONS, { stopAtOperand: true, abbreviations: true })
    return [{ argv: [argumentOf('git', call.invocation.name), ...operands], cwd: UNKNOWN }]
  }
  return []
}

/** Git starts shell aliases and `--exec` commands at the top of the work tree. */
export function topOf(globals: GlobalOptions, git: GitContext): Value {
  const target = git.targetOf(globals)
  return target.kind === 'repository' ? valueOf(target.repository.root) : globals.directory
}

function inEachSubmodule(call: Call, git: GitContext): readonly Launch[] {
  const { operands, unrecognized } = parseOptions(call.args, {}, { stopAtOperand: true })
  const [first, ...args] = operands
  if (!first) return []
  const whole = { start: first.start, end: Math.max(first.end, operands.at(-1)!.end) }
  const script: Argument = args.length === 0 ? first : argumentOf(`${templateOf(first)} "$@"`, whole)
  const recursive = unrecognized.some((option) => templateOf(option) === '--recursive')
  const target = git.targetOf(call.globals)
  const paths = target.kind === 'repository' ? submodulesOf(target.repository, recursive, git) : []
  // An earlier command may add a submodule, so a repository without any still has its command judged.
  return (paths.length > 0 ? paths.map(valueOf) : [UNKNOWN]).map((cwd) => ({ script, args, cwd }))
}

function submodulesOf(repository: Repository, recursive: boolean, git: GitContext): readonly string[] {
  return (ifAvailable(() => repository.submodules()) ?? []).flatMap((directory) => {
    const inner = recursive ? git.workspace?.repositoryAt({ directory }) : undefined
    return [directory, ...(inner ? submodulesOf(inner, true, git) : [])]
  })
}
