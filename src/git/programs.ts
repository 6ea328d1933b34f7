// What the guard knows about a program beyond its name. A rule may name any other program too, whose words are then
// read by their spelling alone.
import type { OptionSyntax } from '../analysis/index.ts'

export interface GuardedProgram {
  /** How its options are spelled. `options/` has the options of each command. */
  readonly syntax: OptionSyntax
  /** For each command under which a user can define aliases, the subcommands that no alias can replace. */
  readonly builtIn: ReadonlyMap<string, ReadonlySet<string>>
  /** Commands whose next word, such as the `drop` of `git stash drop`, belongs to their name. */
  readonly groups: readonly string[]
  /** Other names of its commands. */
  readonly synonyms: Readonly<Record<string, string>>
  /** Commands that run other commands, as `launches.ts` describes. */
  readonly launching: readonly string[]
}

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/))

export const gitCommands =
  words(`add am annotate apply archive backfill bisect blame branch bugreport bundle cat-file check-attr check-ignore
  check-mailmap check-ref-format checkout checkout-index cherry cherry-pick clean clone column commit commit-graph
  commit-tree config count-objects credential describe diagnose diff diff-files diff-index diff-tree difftool
  fast-export fast-import fetch fetch-pack filter-branch fmt-merge-msg for-each-ref for-each-repo format-patch fsck gc
  grep hash-object help history hook index-pack init init-db interpret-trailers last-modified log ls-files ls-remote
  ls-tree mailinfo mailsplit maintenance merge merge-base merge-file merge-tree mergetool mktag mktree
  multi-pack-index mv name-rev notes pack-objects pack-refs patch-id prune prune-packed pull push range-diff read-tree
  rebase receive-pack reflog refs remote repack replace replay repo rerere reset restore rev-list rev-parse revert rm
  send-pack shortlog show show-branch show-index show-ref sparse-checkout stage stash status stripspace submodule
  switch symbolic-ref tag unpack-objects update-index update-ref upload-pack var verify-commit verify-pack verify-tag
  version whatchanged worktree write-tree`)

export const ghCommands =
  words(`agent-task alias api attestation auth browse cache codespace completion config copilot discussion extension gist
  gpg-key help issue label licenses org pr preview project release repo ruleset run search secret skill ssh-key status
  variable version workflow`)

const ghPrCommands =
  words(`checkout checks close comment create diff edit list lock merge new ready reopen revert review status unlock
  update-branch view`)

const git: GuardedProgram = {
  syntax: { abbreviations: true, negation: true },
  builtIn: new Map([['git', gitCommands]]),
  groups: ['git bisect', 'git remote', 'git stash', 'git submodule', 'git worktree'],
  synonyms: { 'git init-db': 'git init', 'git send-pack': 'git push', 'git stage': 'git add' },
  launching: ['git rebase', 'git bisect run', 'git submodule foreach', 'git for-each-repo'],
}

const gh: GuardedProgram = {
  syntax: { shortEquals: true },
  builtIn: new Map([
    ['gh', ghCommands],
    ['gh pr', ghPrCommands],
  ]),
  groups: ['gh pr'],
  synonyms: Object.fromEntries(
    ['gist', 'issue', 'pr', 'release', 'repo'].map((group) => [`gh ${group} new`, `gh ${group} create`]),
  ),
  launching: [],
}

export const guardedPrograms: Readonly<Record<string, GuardedProgram>> & Record<'git' | 'gh', GuardedProgram> =
  Object.assign(Object.create(null), { git, gh })

/** Git also installs each command as a program of its own, such as `git-worktree`. */
export const isGit = (program: string | undefined): boolean => program === 'git' || program?.startsWith('git-') === true

export const isGuarded = (program: string): boolean => program === 'gh' || isGit(program)

const SYNONYMS = new Map(Object.values(guardedPrograms).flatMap(({ synonyms }) => Object.entries(synonyms)))

/** `git push` for `git send-pack`. */
export const canonicalName = (name: string): string => SYNONYMS.get(name) ?? name
