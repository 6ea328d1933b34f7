// The credentials that a commit would record or a push would send, less those that the history already has, and those
// in the added lines of a diff that is posted.
import { type Invocation, templateOf } from '../../analysis/index.ts'
import { type Call, textOf } from '../../git/call.ts'
import type { GitContext } from '../../git/git-context.ts'
import { ignoreMatcher } from '../../git/ignore.ts'
import { filesAt } from '../../git/outgoing/files-at.ts'
import { commitsSentBy, mayBeRewritten } from '../../git/outgoing/pushed.ts'
import { type CandidateAddition, recordedBy, resetTargetBefore, stepsBefore } from '../../git/outgoing/staging.ts'
import type { Place } from '../../git/state-before.ts'
import { ifAvailable, type Repository } from '../../git/workspace.ts'
import { type Leak, leaksIn, passwordsSharedBy } from '../../secrets/in-file.ts'
import { getOrInsert } from '../../text/get-or-insert.ts'
import type { RuleContext } from '../rule.ts'
import type { FileLeak, TextLeak } from './file-leak.ts'
import { credentialSourcesIn } from './in-output.ts'

/** The search for each takes time, and a denial names only a few. */
const MAX_COMPARED = 500

const ENV_TEMPLATE = /^(.*\.env(?:\.\w+)?)\.(?:example|sample|template|dist)$/

/** With only these words, `git diff` prints a patch, and the guard may run it. */
const PLAIN_DIFF_WORD = /^(?:[^-]|--$|-[pw]$|-U\d+$|--(?:cached|staged|patch|no-color)$)/

const OTHER_HEADS = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REBASE_HEAD']

export function leaksInCommit(commit: Call<'git commit'>, context: RuleContext): readonly FileLeak[] {
  const { git } = context
  const repository = git.repositoryOf(commit)
  const { directory } = commit.globals
  const isCreatedHere = git.targetOf(commit.globals).kind === 'created' && git.workspace?.exists(templateOf(directory))
  if (!repository && !isCreatedHere) return []
  const root = repository?.root ?? git.workspace!.realPath(templateOf(directory))
  const resetTo = repository && resetTargetBefore(commit, { repository, git })
  const found = recordedBy(commit, { root, repository, git, resetTo }).flatMap((addition) => {
    const sources = credentialSourcesIn(addition.text, commit, context).map((name) => ({ name, line: 1 }))
    return scan(addition, [...sources, ...copiedIntoTemplate(addition, root, git)])
  })
  const leaks = unwaived(found, commit, context)
  if (!repository) return leaks
  const fresh = notHeldBy(resetTo ?? 'HEAD', leaks, repository)
  if (fresh.length === 0 || !repository.isMidOperation()) return fresh
  // A merge or a cherry-pick stages what another commit already has.
  const withContent = fresh.filter(({ sample }) => sample !== undefined)
  return OTHER_HEADS.reduce<readonly FileLeak[]>((left, head) => notHeldBy(head, left, repository), withContent)
}

export function leaksInPush(push: Call, context: RuleContext): readonly FileLeak[] {
  const { git } = context
  const repository = git.repositoryOf(push)
  if (!repository) return []
  const place = { repository, git }
  const found = commitsSentBy(push, place).flatMap((commit) => {
    const message = { path: '', isNew: false, line: 1, text: commit.message }
    return [message, ...commit.additions]
      .flatMap((addition) => scan(addition, copiedIntoTemplate(addition, repository.root, git)))
      .map((leak) => ({ ...leak, commit }))
  })
  const leaks = unwaived(found, push, context).filter((leak) => !isTakenOut(leak, push, place))
  return notHeldBy(leaks.at(-1)?.commit.parent, leaks, repository)
}

/** A loop may post one diff many times. */
const searchedDiffs = new WeakMap<RuleContext, Map<string, readonly FileLeak[]>>()

export function leaksInDiff(command: Invocation, context: RuleContext): TextLeak[] {
  const { git } = context
  const [diff] = command.program === 'git' ? git.callsOf(command) : []
  const directory = textOf(diff?.globals.directory)
  if (diff?.name !== 'git diff' || directory === undefined) return []
  const args = diff.args.map((arg) => textOf(arg) ?? '')
  if (!args.every((arg) => PLAIN_DIFF_WORD.test(arg))) return []
  const search = () => {
    const additions = git.repositoryOf(diff)?.diffAdditions(args, directory) ?? []
    return unwaived(
      additions.flatMap((addition) => scan(addition, [])),
      diff,
      context,
    )
  }
  if (!searchedDiffs.has(context)) searchedDiffs.set(context, new Map())
  const leaks = getOrInsert(searchedDiffs.get(context)!, JSON.stringify([directory, args]), search)
  return leaks.map((leak) => ({ ...leak, at: { start: command.start, end: command.end } }))
}

function scan({ path, text, isNew, line, isIgnored }: CandidateAddition, others: readonly Leak[]): FileLeak[] {
  const leaks = [...leaksIn(path, text, isNew), ...others]
  return leaks.length > 0 && isIgnored?.() ? [] : leaks.map((leak) => ({ ...leak, path, line: line + leak.line - 1 }))
}

/** After `cp .env .env.example`, the template holds the real file's passwords. */
function copiedIntoTemplate({ path, text }: CandidateAddition, root: string, { workspace }: GitContext): Leak[] {
  const original = ENV_TEMPLATE.exec(path)?.[1]
  return original === undefined ? [] : passwordsSharedBy(text, workspace?.readFile(`${root}/${original}`) ?? '')
}

function unwaived<Found extends FileLeak>(leaks: readonly Found[], call: Call, context: RuleContext): readonly Found[] {
  if (leaks.length === 0) return leaks
  const isAllowed = ignoreMatcher(context.conventions(call).secrets.allowPaths ?? [])
  return leaks.filter(({ path }) => !isAllowed(path))
}

/** A key that only moves, or stays in a file that changes, is no news. Its own file is the quick place to look. */
function notHeldBy(
  revision: string | undefined,
  leaks: readonly FileLeak[],
  repository: Repository,
): readonly FileLeak[] {
  const commit = leaks.length > 0 && revision !== undefined ? repository.commitOf(revision) : undefined
  if (commit === undefined) return leaks
  return [true, false].reduce((left, inOwnFile) => {
    const compared = left.filter(({ sample }) => sample !== undefined).slice(0, MAX_COMPARED)
    if (compared.length === 0) return left
    const paths = inOwnFile ? [...new Set(compared.map(({ path }) => path || '.'))] : []
    const samples = compared.map(({ sample }) => sample!)
    const held = new Set<string | undefined>(ifAvailable(() => repository.textsHeldBy(commit, samples, paths)))
    return left.filter(({ sample }) => !held.has(sample))
  }, leaks)
}

const amends = (call: Call): boolean => call.is('git commit') && call.has('amend')

/** The script rewrites the commit before it pushes, and the file has lost the credential or left the index by then. */
function isTakenOut({ path, sample, commit }: FileLeak, push: Call, place: Place): boolean {
  const { git, repository } = place
  if (!mayBeRewritten(commit!, push, place)) return false
  const steps = stepsBefore(push.invocation, { root: repository.root, ...place })
  const isAmended = git.history.firstBefore(push.invocation, amends)
  if (path === '' || !isAmended || steps.some(({ takes, selects }) => takes === 'out' && selects(path))) return true
  if (repository.deletions().some((deletion) => deletion.path === path)) return true
  return !filesAt(push.invocation, git)
    .textOf(`${repository.root}/${path}`)
    .includes(sample ?? '')
}
