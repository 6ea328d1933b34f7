// Lists what the Windows checks deny or rewrite among real commands, for a reader to judge. It runs none of them.
// Usage: npx tsx scripts/check-git-bash.ts [FILE.jsonl]
import { loadCommands } from '../bench/inputs/index.ts'
import { checkForGitBash } from '../src/git-bash/check.ts'
import { parse } from '../src/syntax/parse.ts'

const commands = loadCommands({ commands: process.argv[2] })
const counts = { denied: 0, rewritten: 0, unsound: 0 }

for (const source of commands) {
  const { denials, rewrites, command } = checkForGitBash(source)
  for (const { rule, start, end } of [...denials, ...rewrites]) {
    console.log(`${rule}\t${JSON.stringify(source.slice(Math.max(0, start - 40), end + 20))}`)
  }
  if (denials.length > 0) counts.denied++
  else if (rewrites.length > 0) {
    counts.rewritten++
    if (checkForGitBash(command).command === command && parse(command).errors.length <= parse(source).errors.length)
      continue
    counts.unsound++
    console.log(`unsound\t${JSON.stringify(command)}`)
  }
}

console.log(`${commands.length} commands: ${counts.denied} denied, ${counts.rewritten} rewritten`)
console.log(`${counts.unsound} rewrites break the syntax or change again on a second pass`)
process.exitCode = counts.unsound > 0 ? 1 : 0
