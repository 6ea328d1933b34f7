// Random repositories, and a reckoning of the work in them that owes nothing to the guard.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { cpSync, lstatSync, mkdtempSync, readdirSync, readFileSync, readlinkSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, relative } from 'node:path'
import fc from 'fast-check'
import { afterAll, beforeAll, test as anyTest } from 'vitest'
import { isolateGit } from '../../support/guard.ts'
import { lacksSandbox } from '../../support/programs.ts'
import { gitEnvironment } from '../../support/repository.ts'

/** These tests destroy work, so they run only in a sandbox. */
export const test = anyTest.skipIf(lacksSandbox)

/** For a longer search: `GITKEEL_TEST_RUNS=1000 GITKEEL_TEST_SEED=2`. */
export const runs = (usual: number) => ({
  seed: Number(process.env.GITKEEL_TEST_SEED ?? 1),
  numRuns: Number(process.env.GITKEEL_TEST_RUNS ?? usual),
  endOnFailure: true,
})

const BASE = `
  git init -q --template= --bare -b main origin.git && git init -q --template= -b main repo && cd repo && mkdir src
  for file in a.txt b.txt src/c.txt 'src/[id] x.txt'; do echo "first words of $file" >"$file"; done
  echo '*.env' >.gitignore && git add -A && git commit -qm one && echo second >>a.txt && git commit -qam two
  git remote add origin ../origin.git && git push -qu origin main
  git checkout -qb other && echo other >>b.txt && echo other >new.txt && echo other >local.env && git add -Af
  git commit -qm other && git push -q origin other && git checkout -q main && git branch feat
  git repack -adq && git -C ../origin.git repack -adq`

/** `work` prints a line that no other file has. After a commit to `b.txt`, the merge stops at a conflict. */
const STEPS = [
  'git checkout -q feat && work >feat.txt && git add feat.txt && git commit -qm feat && git checkout -q main',
  'git push -q origin feat',
  'work >>b.txt && git commit -qam ahead',
  'git checkout -q --detach && work >>src/c.txt && git commit -qam detached',
  'work >>a.txt && git stash -q',
  'work >stashed.txt && git stash -qu',
  'git merge -q other',
  'work >>a.txt && git add a.txt',
  'work >>a.txt',
  'work >>b.txt',
  'work >>src/c.txt && chmod 755 src/c.txt',
  'work >>"src/[id] x.txt"',
  'work >new.txt',
  'work >src/added.txt && git add src/added.txt',
  'work >intended.txt && git add -N intended.txt',
  'git mv b.txt moved.txt && work >>moved.txt',
  'git rm -q --cached src/c.txt',
  'rm src/c.txt',
  'mkdir -p notes/新 && work >notes/新/plan.md && chmod 600 notes/新/plan.md',
  'mkdir -p notes && printf "\\0\\377\\r\\n$(work)" >notes/run && chmod 750 notes/run',
  'ln -s "$(work)" src/link',
  'work >local.env',
  'git init -q --template= nested && cd nested && work >n.txt && git add . && git commit -qm nested',
]

export const states = fc.subarray(STEPS, { minLength: 1, maxLength: 8 })

const forms = (...parts: (string | string[])[]) =>
  fc.tuple(...parts.map((part) => fc.constantFrom(...[part].flat()))).map((words) => words.filter(Boolean).join(' '))

const PATHS = ['.', 'a.txt', 'b.txt', 'src', '*.txt', '"*.txt"', 'src/*']
const REVISIONS = ['', 'HEAD~1', 'origin/main', 'other', 'feat']

/** Single git commands, for which a correction may be offered. */
export const gitCommands = fc.oneof(
  forms('git reset', ['--hard', '--hard', '--keep', '--merge'], REVISIONS),
  forms('git checkout', ['', '', 'HEAD', 'other'], '--', PATHS),
  forms('git restore', ['', '', '-SW', '-s other', '-SW -s HEAD~1'], PATHS),
  forms(['git checkout', 'git checkout -f', 'git switch -f', 'git checkout -B feat'], ['main', 'other', 'feat']),
  forms('git clean', ['-f', '-fd', '-fdx', '-fdX', '-ffd', '-fdx -e local.env'], ['', '', 'src', 'notes']),
  forms(['git rm -rf', 'git checkout-index -f'], PATHS),
  forms('git', ['branch -D feat', 'branch -f feat other', 'branch -M feat', 'update-ref -d refs/heads/feat']),
  forms('git', ['stash drop', 'stash clear', 'merge --abort', 'read-tree -u --reset HEAD', 'push origin :feat']),
)

export const otherCommands = fc.oneof(
  forms('rm -rf', ['src', 'notes', 'nested', '*', 'src/*', '.git']),
  forms(['rm -f *.txt', 'rm src/*', 'find . -name "*.txt" -delete', 'git checkout $(git diff --name-only)']),
  forms(['git show HEAD:a.txt >a.txt', 'git archive HEAD | tar x', 'git diff | git apply -R', 'mv a.txt b.txt']),
  forms('perl -e', [
    '"unlink <src/* notes/*>"',
    '"system q(git reset --hard origin/main)"',
    '"system q(git clean -fd)"',
  ]),
)

export const saves = forms(
  ['git stash', 'git stash -u', 'git add -A', 'git commit -am "fix: x"', 'git branch keep', 'git push', 'git reset'],
  ['&&', ';', '||'],
)

const HELD = `for repository in repo repo/nested origin.git; do (cd $repository && export GIT_CEILING_DIRECTORIES="$PWD/.." && {
    git ls-files --stage
    log() { git log --ignore-missing -m --root --raw --no-abbrev --no-renames --format= "$@" | cut -d' ' -f2,4; }
    log HEAD --branches --tags
    for stash in $(git stash list --format=%H); do log $stash ^$stash^; done
  }) 2>/dev/null; done`

const blobId = (content: Buffer) => createHash('sha1').update(`blob ${content.length}\0`).update(content).digest('hex')
const EMPTY = blobId(Buffer.alloc(0))

let scratch: string
beforeAll(() => {
  isolateGit()
  scratch = realpathSync(mkdtempSync(join(tmpdir(), 'gitkeel-lost-')))
  run(BASE, mkdtempSync(join(scratch, 'base')), '.')
})
afterAll(() => rmSync(scratch, { recursive: true }))

/** The script can write nowhere but in its own world. */
function run(script: string, world: string, folder = 'repo') {
  const walls = ['--unshare-all', '--ro-bind', '/', '/', '--dev', '/dev', '--bind', world, world]
  const env = { PATH: process.env.PATH, HOME: world, ...gitEnvironment }
  const result = spawnSync('bwrap', [...walls, '--chdir', join(world, folder), 'bash', '-c', script], {
    env,
    encoding: 'utf8',
  })
  if (result.error || result.stderr.startsWith('bwrap:')) throw result.error ?? new Error(result.stderr)
  return result
}

export type World = ReturnType<typeof worldAt>

export function createWorld(steps: readonly string[]): World {
  const world = worldAt(
    join(
      scratch,
      readdirSync(scratch).find((name) => name.startsWith('base'))!,
    ),
  ).copy()
  world.run(
    steps.map((step, index) => `work() { echo "unsaved-${index} only-${index} here-${index}"; }; (${step})`).join('\n'),
  )
  return world
}

function worldAt(path: string) {
  const cwd = join(path, 'repo')

  function files() {
    const entries = readdirSync(cwd, { recursive: true, withFileTypes: true }).filter((entry) => !entry.isDirectory())
    const paths = entries
      .map(({ parentPath, name }) => join(parentPath, name))
      .filter((file) => !file.includes('/.git/'))
    return paths.sort().map((file) => {
      const stats = lstatSync(file)
      const isLink = stats.isSymbolicLink()
      const id = blobId(isLink ? readlinkSync(file, 'buffer') : readFileSync(file))
      const kind = isLink ? '120000' : stats.mode & 0o100 ? '100755' : '100644'
      return { path: relative(cwd, file), mode: stats.mode, version: `${kind} ${id}` }
    })
  }

  const held = (): string[] => run(HELD, path, '.').stdout.match(/^1[02]0\d+ \w+/gm) ?? []

  return {
    cwd,
    storeFolder: join(path, 'store'),
    run: (script: string) => run(script, path),
    files,
    unsavedFiles() {
      const saved = held()
      return files().filter(({ version }) => !saved.includes(version))
    },
    /** The mode and id of every version that a file, an index, a branch, a tag or a stash holds. A reflog does not count. */
    versions(): Set<string> {
      return new Set(
        [...files().map(({ version }) => version), ...held()].filter((version) => !version.endsWith(EMPTY)),
      )
    },
    copy() {
      const copy = mkdtempSync(join(scratch, 'world'))
      cpSync(path, copy, { recursive: true, verbatimSymlinks: true })
      run('git update-index -q --refresh', copy)
      return worldAt(copy)
    },
    /** The same, less a conflict that nobody has touched, which git can make again. */
    work(): string[] {
      const isConflict = (file: ReturnType<typeof files>[number]) =>
        file.path === 'b.txt' && readFileSync(join(cwd, file.path), 'utf8').endsWith('>>>>>>> other\n')
      const conflict = files().find(isConflict)?.version
      return [...this.versions()].filter((version) => version !== conflict)
    },
  }
}
