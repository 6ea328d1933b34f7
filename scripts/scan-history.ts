// Lists what the rule `secret` finds in the latest 2,000 commits of bare clones, for a reader to judge.
// Usage: npx tsx scripts/scan-history.ts CLONE...
import { runGitSync } from '../src/repo/git.ts'
import { textsHeldBy, unpushedCommits } from '../src/repo/outgoing.ts'
import { leaksIn } from '../src/secrets/in-file.ts'

for (const cwd of process.argv.slice(2)) {
  const git = (args: readonly string[], input?: Uint8Array) => runGitSync(args, { cwd, input }).stdout
  // A bare clone has no remote branches, so all of its commits count as unpushed. They come 1,000 at a time.
  const commits = [0, 1000].flatMap((skipped) => unpushedCommits(git, [`--skip=${skipped}`, 'HEAD']))
  const denied = commits.filter(({ id, parent, additions }) => {
    const leaks = additions
      .flatMap(({ path, text, isNew }) => leaksIn(path, text, isNew).map((leak) => ({ ...leak, path })))
      .filter(({ sample }) => !(parent && sample && textsHeldBy(git, parent, [sample], []).length > 0))
    for (const { path, name = 'its name' } of leaks) console.log(`${id.slice(0, 10)}\t${path}\t${name}`)
    return leaks.length > 0
  })
  console.log(`${cwd}: ${denied.length} of ${commits.length} commits would be denied`)
}
