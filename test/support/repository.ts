import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'

/** Keeps the developer's own git configuration out of the tests, and gives commits an author. */
export const gitEnvironment = {
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
  GIT_EDITOR: 'true',
}

export const installedGits = process.env.GITKEEL_TEST_GIT?.split(delimiter) ?? ['git']

type Files = Readonly<Record<string, string | Uint8Array>>

export interface TestRepository {
  /** The work tree. Its parent is throwaway too, so `../remote.git` and `../linked` are free to use. */
  readonly path: string
  /** Runs git and returns its trimmed output. Throws when it fails. */
  git(...args: string[]): string
  /** Runs a Bash script with `set -e` and returns its trimmed output. */
  sh(script: string): string
  write(files: Files): void
  /** Writes the files, commits everything and returns the commit's id. */
  commit(message: string, files?: Files): string
}

/** An empty directory, removed when the running test ends. */
export function temporaryDirectory(): string {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'gitkeel-')))
  onTestFinished(() => rmSync(path, { recursive: true, force: true }))
  return path
}

/**
 * A repository on the branch `main`, with `files` as its first commit, or with no commit when there are none.
 * Outside a test, as in `beforeAll`, pass a `parent` directory and remove it yourself.
 */
export function createRepository(files?: Files, parent = temporaryDirectory()): TestRepository {
  const path = join(parent, 'repo')
  mkdirSync(path, { recursive: true })
  const options = { cwd: path, env: { ...process.env, ...gitEnvironment }, encoding: 'utf8', stdio: 'pipe' } as const
  const repository: TestRepository = {
    path,
    git: (...args) => execFileSync('git', args, options).trim(),
    sh: (script) => execFileSync('bash', ['-ec', script], options).trim(),
    write(contents) {
      for (const [name, content] of Object.entries(contents)) {
        mkdirSync(dirname(join(path, name)), { recursive: true })
        writeFileSync(join(path, name), content)
      }
    },
    commit(message, contents = {}) {
      repository.write(contents)
      repository.git('add', '--all')
      repository.git('commit', '--allow-empty', '--message', message)
      return repository.git('rev-parse', 'HEAD')
    },
  }
  repository.git('init', '--initial-branch=main')
  if (files) repository.commit('chore: start', files)
  return repository
}
