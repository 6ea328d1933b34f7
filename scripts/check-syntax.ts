// Compares the parser with labelled scripts, and its commands with unbash's:  node scripts/check-syntax.ts FILE.jsonl...
// Each line is { script, valid }, or { command } for text that is known to be valid. Nothing in them is run.
import { readFileSync } from 'node:fs'
import { isValid, parse } from 'dsh-gitkeel/ast'
import { fastestPeer, ours } from '../bench/parsers.ts'

const listed = (commands: string[][]): string => JSON.stringify(commands.filter((words) => words.length > 0).toSorted())

for (const file of process.argv.slice(2)) {
  const lines = readFileSync(file, 'utf8').trim().split('\n')
  let wrong = 0
  let differing = 0
  for (const line of lines) {
    const {
      command,
      script = command!,
      valid = true,
    } = JSON.parse(line) as { command?: string; script?: string; valid?: boolean }
    const [error] = parse(script).errors
    if (valid === Boolean(error) || valid !== isValid(script)) {
      wrong++
      console.log(`wrong verdict (${error?.message ?? 'accepted'}): ${JSON.stringify(script)}`)
    } else if (valid && listed(ours.commands(script)) !== listed(fastestPeer.commands(script))) {
      differing++
      console.log(`other commands than unbash: ${JSON.stringify(script)}`)
    }
  }
  console.log(`${file}: ${lines.length} scripts, ${wrong} wrong verdicts, ${differing} with other commands than unbash`)
  if (wrong > 0) process.exitCode = 1
}
