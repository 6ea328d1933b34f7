// Scores the built guard on JSON Lines files of commands, none of which is ever run:
//
//   node scripts/score-guard.ts [--list] FILE...
//
// A record with `expect` and `rules` is a labelled case, judged in a fresh repository that holds its `files`.
// Labels speak only of the rules `commit`, `force-push`, `pr` and `worktree`.
// For records with only a `command`, the findings are counted by rule, and `--list` prints each.
import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve, sep } from 'node:path'
import { parseArgs } from 'node:util'
import { type Decision, inspect, type Verdict } from 'dsh-gitkeel/guard'

interface Case {
  readonly command: string
  readonly expect?: Decision
  readonly rules?: readonly string[]
  readonly files?: Readonly<Record<string, string>>
}

const FOLDERS = ['app', 'src', 'docs', 'my repo']
const LABELLED = {
  rules: {
    discard: 'off',
    delete: 'off',
    'skip-hooks': 'off',
    'protected-branch': 'off',
    'mangled-text': 'off',
    'remote-change': 'off',
    secret: 'off',
  },
} as const

const { values, positionals } = parseArgs({ options: { list: { type: 'boolean' } }, allowPositionals: true })
if (positionals.length === 0) throw new Error('Name at least one JSON Lines file of commands')

const scratch = mkdtempSync(join(tmpdir(), 'gitkeel-score-'))
const empty = join(scratch, 'empty')
try {
  for (const folder of FOLDERS) mkdirSync(join(empty, folder), { recursive: true })
  execFileSync('git', ['init', '--quiet', empty])
  for (const file of positionals) {
    const lines = readFileSync(file, 'utf8').split('\n')
    const cases = lines.filter((line) => line.trim()).map((line): Case => JSON.parse(line.trim()))
    console.log(`\n${file}`)
    if (cases.every(({ expect }) => expect)) score(cases)
    else survey(cases)
  }
} finally {
  rmSync(scratch, { recursive: true })
}

function score(cases: readonly Case[]): void {
  const wrong = cases.filter((labelled) => {
    const verdict = inspect(labelled.command, { cwd: repositoryWith(labelled.files), config: LABELLED })
    const expected = `${labelled.expect} [${labelled.rules?.toSorted() ?? ''}]`
    const actual = `${verdict.decision} [${rulesOf(verdict).sort()}]`
    if (actual !== expected) console.log(`  expected ${expected}, got ${actual}: ${JSON.stringify(labelled.command)}`)
    return actual !== expected
  })
  const harmless = (list: readonly Case[]) => list.filter(({ expect }) => expect === 'allow').length
  console.log(`  ${cases.length - wrong.length} of ${cases.length} right`)
  console.log(`  ${harmless(wrong)} of ${harmless(cases)} harmless commands blocked`)
  if (wrong.length > 0) process.exitCode = 1
}

function survey(cases: readonly Case[]): void {
  const counts: Record<string, number> = {}
  const count = (name: string) => (counts[name] = (counts[name] ?? 0) + 1)
  for (const { command } of cases) {
    const verdict = inspect(command, { cwd: empty })
    count(verdict.decision)
    for (const rule of rulesOf(verdict)) count(`rule ${rule}`)
    const unresolved = inspect(command, { cwd: empty, config: { unresolved: 'deny' } }).findings.filter(
      ({ rule, start }) => !verdict.findings.some((finding) => finding.rule === rule && finding.start === start),
    )
    for (const rule of rulesOf({ findings: unresolved })) count(`unresolved ${rule}`)
    if (!values.list) continue
    for (const { rule, excerpt, message } of verdict.findings) console.log(`  [${rule}] ${excerpt}\n      ${message}`)
    for (const { rule, excerpt } of unresolved) console.log(`  [unresolved ${rule}] ${excerpt}`)
  }
  for (const name of Object.keys(counts).sort()) console.log(`  ${name}: ${counts[name]} of ${cases.length} commands`)
}

function rulesOf({ findings }: Pick<Verdict, 'findings'>): string[] {
  return [...new Set(findings.map(({ rule }) => rule))]
}

function repositoryWith(files: Case['files']): string {
  if (!files) return empty
  const root = mkdtempSync(join(scratch, 'case-'))
  cpSync(empty, root, { recursive: true })
  for (const [name, text] of Object.entries(files)) {
    const path = resolve(root, name)
    if (!path.startsWith(root + sep)) throw new Error(`${name} lies outside the repository`)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, text)
  }
  return root
}
