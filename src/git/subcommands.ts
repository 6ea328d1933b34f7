/** Git's own commands, which no alias can replace. */
export const subcommands: ReadonlySet<string> = new Set(
  `add am annotate apply archive backfill bisect blame branch bugreport bundle cat-file check-attr check-ignore
  check-mailmap check-ref-format checkout checkout-index cherry cherry-pick clean clone column commit commit-graph
  commit-tree config count-objects credential describe diagnose diff diff-files diff-index diff-tree difftool
  fast-export fast-import fetch fetch-pack filter-branch fmt-merge-msg for-each-ref for-each-repo format-patch fsck gc
  grep hash-object help history hook index-pack init init-db interpret-trailers last-modified log ls-files ls-remote
  ls-tree mailinfo mailsplit maintenance merge merge-base merge-file merge-tree mergetool mktag mktree
  multi-pack-index mv name-rev notes pack-objects pack-refs patch-id prune prune-packed pull push range-diff read-tree
  rebase receive-pack reflog refs remote repack replace replay repo rerere reset restore rev-list rev-parse revert rm
  send-pack shortlog show show-branch show-index show-ref sparse-checkout stage stash status stripspace submodule
  switch symbolic-ref tag unpack-objects update-index update-ref upload-pack var verify-commit verify-pack verify-tag
  version whatchanged worktree write-tree`.split(/\s+/),
)

/** The same for gh. Only the commands under `gh pr` are listed, so an alias is followed there and at the top. */
export const ghCommands: ReadonlySet<string> = new Set([
  ...`agent-task alias api attestation auth browse cache codespace completion config copilot discussion extension gist
  gpg-key help issue label licenses org pr preview project release repo ruleset run search secret skill ssh-key status
  variable version workflow`.split(/\s+/),
  ...`checkout checks close comment create diff edit list lock merge new ready reopen revert review status unlock
  update-branch view`
    .split(/\s+/)
    .map((action) => `pr ${action}`),
])

export const synonyms: ReadonlyMap<string, string> = new Map([
  ['git init-db', 'git init'],
  ['git send-pack', 'git push'],
  ['git stage', 'git add'],
  ['git stash', 'git stash push'],
  ['gh pr new', 'gh pr create'],
])

/** The other names of a subcommand of git, such as `send-pack` for `push`. */
export const synonymsOf = (subcommand: string): string[] =>
  [...synonyms].filter(([, name]) => name === `git ${subcommand}`).map(([other]) => other.slice('git '.length))

/** Commands whose next word, such as the `drop` of `git stash drop`, belongs to their name. */
export const groups: ReadonlySet<string> = new Set(['bisect', 'remote', 'stash', 'submodule', 'worktree'])
