import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { quote } from '../../syntax/quote.ts'
import { Failure } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import { withSlashes } from '../paths.ts'

const BINS = { cli: 'dist/lib/gitkeel.js', hook: 'dist/bin/gitkeel-hook.cjs' }

export type Bin = keyof typeof BINS

/** The path from the root of a project that has its own copy of the package: it holds in every clone. */
export function projectCopyOf(bin: Bin, root: string): string | undefined {
  const path = `node_modules/dsh-gitkeel/${BINS[bin]}`
  return existsSync(join(root, path)) ? path : undefined
}

/** A command that starts this very copy. It names the file itself: `npx` would add half a second to every call. */
export function launcherOf(bin: Bin): string {
  const folder = dirname(createRequire(import.meta.url).resolve('dsh-gitkeel/package.json'))
  const path = withSlashes(join(folder, BINS[bin]))
  if (/\/(?:_npx|dlx)\//.test(path)) {
    throw new Failure({
      en: "this copy of gitkeel lies in a package manager's cache, and the hook would vanish with it; install the package with npm install --global first",
      zh: '当前的 gitkeel 位于包管理器的缓存中，缓存清理后钩子会失效；请先用 npm install --global 安装此包',
    })
  }
  // On Windows the command may go to Bash, cmd or PowerShell, which agree only on double quotes.
  return `node ${process.platform === 'win32' ? `"${path}"` : quote(path)}`
}

export const ONLY_ON_THIS_MACHINE: Message = {
  en: 'The hook names a path on this machine. To share it, add dsh-gitkeel to the project with npm install --save-dev, and install again.',
  zh: '钩子引用了本机的路径。如需与他人共用，请用 npm install --save-dev 把 dsh-gitkeel 加入项目后重新安装。',
}

export const COMMIT_WHERE_ADOPTED: Message = {
  en: 'A user-wide hook checks commit messages only in projects that have a convention file or already use Conventional Commits.',
  zh: '用户级钩子只在含约定文件或已使用 Conventional Commits 的项目中检查提交信息。',
}
