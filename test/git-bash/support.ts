import { execFileSync } from 'node:child_process'
import { findGitBash } from '../../src/git-bash/detect.ts'

export const onWindows = process.platform === 'win32'

/** Git Bash on Windows, and the system's bash elsewhere. */
export const realBash = onWindows
  ? findGitBash().found!.path
  : execFileSync('bash', ['-c', 'command -v bash'], { encoding: 'utf8' }).trim()
