import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { commonDirectory, discover } from '../../repo/discover.ts'
import { withSlashes } from '../../repo/system.ts'
import { quote } from '../../syntax/quote.ts'
import { Failure } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'

const ENTRIES = { cli: 'dist/lib/gitkeel.js', hook: 'dist/bin/gitkeel-hook.cjs', module: 'dist/lib/agent-module.js' }

export const PROJECT_PACKAGE = 'node_modules/dsh-gitkeel'

export type PackageEntry = keyof typeof ENTRIES

/** Where a hook finds gitkeel. */
export interface Copy {
  readonly path: string
  /** The path starts at the top of the project, and so holds in every clone. Otherwise it is absolute. */
  readonly isProjects: boolean
}

/** Marks a command, or a line of a script, as one that `install` wrote and may replace. */
export const MARK = ' # added by gitkeel install'

/** A linked worktree uses the copy of its main checkout. */
export function projectCopyOf(entry: PackageEntry, root: string): Copy | undefined {
  const path = `${PROJECT_PACKAGE}/${ENTRIES[entry]}`
  const repository = discover({ directory: withSlashes(root) })
  const checkouts = [root, ...(repository ? [dirname(commonDirectory(repository))] : [])]
  return checkouts.some((folder) => existsSync(join(folder, path))) ? { path, isProjects: true } : undefined
}

/** A hook names the file itself: `npx` would add half a second to every call. */
export function thisCopyOf(entry: PackageEntry): Copy {
  const folder = dirname(createRequire(import.meta.url).resolve('dsh-gitkeel/package.json'))
  const path = withSlashes(join(folder, ENTRIES[entry]))
  if (/\/(?:_npx|dlx)\//.test(path)) {
    throw new Failure({
      en: "this copy of gitkeel lies in a package manager's cache, and the hook would vanish with it; install the package with npm install --global first",
      zh: '当前的 gitkeel 位于包管理器的缓存中，缓存清理后钩子会失效；请先用 npm install --global 安装此包',
    })
  }
  return { path, isProjects: false }
}

/** On Windows the command may go to Bash, cmd or PowerShell, which agree only on double quotes. */
export const launcherOf = ({ path }: Copy): string => `node ${process.platform === 'win32' ? `"${path}"` : quote(path)}`

/** What an agent hears when its hook cannot find gitkeel. A team shares the hook, so it is in both languages. */
export function cureFor({ isProjects }: Copy, agent: string): string {
  const cure = isProjects ? 'npm install' : `gitkeel install ${agent}`
  const en = isProjects ? `Run ${cure} in the project.` : `Ask the user to run ${cure} again.`
  return `gitkeel or Node 20.19+ is missing, so git and gh are blocked. ${en} 找不到 gitkeel 或 Node 20.19+，git 和 gh 已被拦截，请运行 ${cure}。`
}

export const ONLY_ON_THIS_MACHINE: Message = {
  en: 'The hook names a path on this machine. To share it, add dsh-gitkeel to the project with npm install --save-dev, and install again.',
  zh: '钩子引用了本机的路径。如需与他人共用，请用 npm install --save-dev 把 dsh-gitkeel 加入项目后重新安装。',
}

export const COMMIT_WHERE_ADOPTED: Message = {
  en: 'A user-wide hook checks commit messages only in projects that set a commit style or already use Conventional Commits.',
  zh: '用户级钩子只在设定了提交风格或已使用 Conventional Commits 的项目中检查提交信息。',
}

/** The top of the repository around the working directory, or that directory when there is none. */
export function projectRoot(): string {
  for (let folder = process.cwd(); ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder
    if (folder === dirname(folder)) return process.cwd()
  }
}
