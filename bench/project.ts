import { execFileSync } from 'node:child_process'
import { appendFileSync, cpSync } from 'node:fs'
import { join } from 'node:path'

/** A clone of a few hundred files, with a commit to push, an edit and an untracked file. */
export function createProject(cwd: string): void {
  const author = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com']
  const git = (...args: string[]) => execFileSync('git', [...author, ...args], { cwd })
  cpSync(new URL('../src', import.meta.url), join(cwd, 'src'), { recursive: true, preserveTimestamps: true })
  cpSync(new URL('../package.json', import.meta.url), join(cwd, 'package.json'))
  git('init', '--quiet', '--initial-branch=main')
  git('add', '.')
  git('commit', '--quiet', '--message=chore: start')
  git('update-ref', 'refs/remotes/origin/main', 'HEAD')
  git('commit', '--quiet', '--allow-empty', '--message=chore: go on')
  for (const name of ['package.json', 'notes.txt']) appendFileSync(join(cwd, name), '\n')
}
