import { globMatcher } from '../analysis/glob.ts'
import { type Answer, type Argument, mapValue, startsWith, templateOf, type Value, valueOf } from '../analysis/index.ts'
import { type Call, textOf } from './call.ts'
import { branchBefore, isSwitching } from './checkout.ts'
import type { GitContext } from './git-context.ts'
import { isTrue, subsectionOf } from './settings.ts'
import { mapWildcard, matchesWildcard } from './wildcard.ts'
import type { Setting } from './workspace.ts'

export type Push = Call<'git push'>

/** `+source:destination` */
export interface Refspec {
  readonly forced: Answer
  /** Empty for a deletion. */
  readonly source: Value
  readonly destination: Value
  /** Where it was written on the command line. */
  readonly argument?: Argument
  /** The key of the setting that it comes from, or that maps the argument. */
  readonly setting?: string
}

/** The refspecs of a push: those it names, as the remote's settings map them, or else the remote's own. */
export function refspecsOf(push: Push, git: GitContext): readonly Refspec[] {
  const given = givenRefspecs(push)
  const mappable = (refspec: Refspec) => refspec.forced === 'no' && !templateOf(refspec.argument!).includes(':')
  if (
    push.has('delete') ||
    (given.length > 0 ? !given.some(mappable) : push.has('all', 'branches', 'tags', 'mirror'))
  ) {
    return given
  }
  const configured = remoteSettings(push, git, 'push').map(({ key, value }) => ({
    ...parseRefspec(value),
    setting: key,
  }))
  if (given.length === 0) return configured
  return given.map((refspec) => (mappable(refspec) && mapped(refspec, configured)) || refspec)
}

/** A branch of the remote that a push writes or deletes. */
export interface PushedRef extends Pick<Refspec, 'forced' | 'argument'> {
  /** Absent for a deletion. */
  readonly source: Value | undefined
  readonly branch: Value
}

const EVERY_BRANCH: Refspec = { forced: 'no', source: valueOf('refs/heads/*'), destination: valueOf('refs/heads/*') }

export const isDeletion = ({ source, destination }: Refspec): boolean =>
  textOf(source) === '' && textOf(destination) !== ''

/** Its refspecs or, when it has none, those that `push.default` implies. */
export function effectiveRefspecs(push: Push, git: GitContext): readonly Refspec[] {
  const refspecs = refspecsOf(push, git)
  if (refspecs.length > 0) return refspecs.map((refspec) => sentUpstream(refspec, push, git))
  if (push.has('all', 'branches', 'mirror')) return [EVERY_BRANCH]
  const mode = textOf(git.setting(push.globals, 'push.default'))
  if (push.has('tags', 'delete') || mode === 'nothing') return []
  if (mode === 'matching') return [EVERY_BRANCH]
  const source = branchBefore(push, git)
  return [{ forced: 'no', source, destination: upstreamOf(source, push, git) ?? source }]
}

const createdBranch = (call: Call): string | undefined =>
  isSwitching(call) ? textOf((call.option('create') ?? call.option('force-create'))?.value) : undefined

function upstreamOf(branch: Value, push: Push, git: GitContext): Value | undefined {
  if (!/^(upstream|tracking)$/.test(textOf(git.setting(push.globals, 'push.default')) ?? '')) return undefined
  const name = templateOf(shortBranch(branch))
  const creation = git.history.lastBefore(push.invocation, createdBranch, name)
  // A branch that the script starts from `origin/main` tracks it.
  const tracked = creation?.parsed.options.some((option) => option.name === 'track' && option.negated)
    ? undefined
    : creation?.operands[0]
  const remoteBranch = /^(?:origin|upstream)\/(.+)/.exec(textOf(tracked) ?? '')?.[1]
  return remoteBranch === undefined ? git.setting(push.globals, `branch.${name}.merge`) : valueOf(remoteBranch)
}

/** Under `push.default=upstream`, even `git push origin topic` goes to the branch that `topic` tracks. */
function sentUpstream(refspec: Refspec, push: Push, git: GitContext): Refspec {
  const { argument, setting, source } = refspec
  const isBareName = argument && !setting && !isDeletion(refspec) && !/^\+|:/.test(templateOf(argument))
  const destination = isBareName ? upstreamOf(source, push, git) : undefined
  return destination ? { ...refspec, destination } : refspec
}

export const pushedRefs = (push: Push, git: GitContext): readonly PushedRef[] =>
  effectiveRefspecs(push, git).flatMap((refspec) => pushedBy(refspec, push, git))

function pushedBy(refspec: Refspec, push: Push, git: GitContext): PushedRef[] {
  const { forced, argument } = refspec
  const source = templateOf(shortBranch(refspec.source))
  const destination = templateOf(shortBranch(refspec.destination))
  const one = (branch: Value) => [
    { source: isDeletion(refspec) ? undefined : refspec.source, branch, forced, argument },
  ]
  if (destination === 'HEAD' || destination === '@') return one(branchBefore(push, git))
  // A lone `:` pushes every branch that both sides have.
  if (destination === '' || (destination === 'refs/*' && source === destination)) {
    return pushedBy({ ...EVERY_BRANCH, forced, argument }, push, git)
  }
  if (destination.startsWith('refs/')) return []
  if (!destination.includes('*')) return one({ ...valueOf(destination), fromDisk: argument?.fromDisk })

  return (git.repositoryOf(push)?.branches() ?? []).filter(globMatcher(source)).map((name) => {
    return {
      source: valueOf(`refs/heads/${name}`),
      branch: valueOf(mapWildcard(source, destination, name)),
      forced,
      argument,
    }
  })
}

/** Those of the remote's `branches` that `--prune` deletes, since nothing here is pushed to them. */
export function prunedAmong(branches: readonly string[], push: Push, git: GitContext): string[] {
  return (push.has('prune') ? effectiveRefspecs(push, git) : []).flatMap((refspec) => {
    const pattern = templateOf(shortBranch(refspec.destination))
    const kept = new Set(pushedBy(refspec, push, git).map(({ branch }) => templateOf(branch)))
    return pattern.includes('*') ? branches.filter(globMatcher(pattern)).filter((name) => !kept.has(name)) : []
  })
}

/** The setting that makes every push to this remote a `--mirror`. */
export function mirrorSetting(push: Push, git: GitContext): string | undefined {
  // Git refuses a mirror with refspecs.
  const setting = push.operands.length > 1 ? undefined : remoteSettings(push, git, 'mirror').at(-1)
  return isTrue(setting?.value) ? setting!.key : undefined
}

/** `main` for `main`, `heads/main` and `refs/heads/main`. */
export const shortBranch = (ref: Value): Value => mapValue(ref, (text) => text.replace(/^(refs\/)?heads\//, ''))

function givenRefspecs(push: Push): Refspec[] {
  const words = push.operands.slice(1)
  // `tag v1` is one refspec.
  const isTag = (index: number) => textOf(words[index - 1]) === 'tag'
  return words.flatMap((argument, index) => {
    if (textOf(argument) === 'tag' && index < words.length - 1) return []
    const refspec = parseRefspec(isTag(index) ? mapValue(argument, (name) => `refs/tags/${name}`) : argument)
    return { ...refspec, argument, ...(push.has('delete') && { source: valueOf('') }) }
  })
}

export function parseRefspec(value: Value): Refspec {
  const text = templateOf(value).replace(/^\+/, '')
  const colon = text.lastIndexOf(':')
  const source = valueOf(colon === -1 ? text : text.slice(0, colon))
  return { forced: startsWith(value, '+'), source, destination: valueOf(text.slice(colon + 1)) }
}

/** `git push origin main` takes its destination, and its `+`, from a configured refspec that matches `main`. */
function mapped({ source, argument }: Refspec, configured: readonly Refspec[]): Refspec | undefined {
  const ref = `refs/heads/${templateOf(shortBranch(source))}`
  const match = configured.find((refspec) => matchesWildcard(templateOf(refspec.source), ref))
  if (!match || textOf(source) === 'HEAD') return undefined
  const destination = mapWildcard(templateOf(match.source), templateOf(match.destination), ref)
  return { ...match, source, destination: valueOf(destination), argument }
}

function remoteSettings(push: Push, git: GitContext, name: string): readonly Setting<Value>[] {
  const settings = git.settings(push.globals, 'remote', name)
  if (settings.length === 0) return settings
  const remote = textOf(remoteOf(push, git))
  return settings.filter(({ key }) => subsectionOf(key) === remote)
}

export function remoteOf(push: Push, git: GitContext): Value {
  const named = push.operands[0] ?? push.option('repo')?.value
  if (named) return named
  const branch = templateOf(branchBefore(push, git))
  const keys = [`branch.${branch}.pushremote`, 'remote.pushdefault', `branch.${branch}.remote`]
  return keys.map((key) => git.setting(push.globals, key)).find(Boolean) ?? valueOf('origin')
}
