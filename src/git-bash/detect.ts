import { win32 } from 'node:path'
import type { Message } from '../text/message.ts'
import { type Machine, systemRoot, thisMachine, variable } from './machine.ts'

interface Candidate {
  readonly path: string
  /** The setting, variable or registry key that led here. */
  readonly source: string
}

interface Rejection extends Candidate {
  readonly reason: keyof typeof REASONS
}

export interface Detection {
  readonly found: Candidate | undefined
  /** Everything tried before it, in order. */
  readonly rejected: readonly Rejection[]
}

const REASONS = {
  missing: { en: 'there is no such file', zh: '文件不存在' },
  relative: { en: 'the path is not absolute', zh: '不是绝对路径' },
  wsl: { en: 'it starts WSL', zh: '它启动的是 WSL' },
} satisfies Record<string, Message>

const INSTALL_FOLDERS = [
  ['ProgramFiles', 'Git'],
  ['ProgramFiles(x86)', 'Git'],
  ['ProgramW6432', 'Git'],
  ['LOCALAPPDATA', 'Programs\\Git'],
  ['USERPROFILE', 'scoop\\apps\\git\\current'],
] as const

/** The end of a path inside a Git installation. `git-bash.exe` opens a window, so it can only point the way. */
const INSIDE_GIT = /[\\/](?:(?:cmd|(?:usr|mingw\d\d|ucrt64|clang(?:arm)?64)[\\/]bin)[\\/]|git-)bash\.exe$/i

/** Finds Git for Windows' Bash. `shellPath` is the user's own choice, and is tried first. */
export function findGitBash(shellPath = '', machine: Machine = thisMachine): Detection {
  const rejected: Rejection[] = []
  for (const candidate of candidates(shellPath, machine)) {
    const reason = faultOf(candidate.path, machine)
    if (!reason) return { found: candidate, rejected }
    rejected.push({ ...candidate, reason })
  }
  return { found: undefined, rejected }
}

/** Says which bash was found and why, and why any that the user named was passed over. */
export function describeDetection({ found, rejected }: Detection): Message {
  const passedOver = rejected
    .filter(({ source, reason }) => reason === 'wsl' || source === 'shellPath' || source === 'GIT_BASH')
    .map(({ path, source, reason }) => ({
      en: ` Passed over ${path} (${source}): ${REASONS[reason].en}.`,
      zh: `已跳过 ${path}（${source}）：${REASONS[reason].zh}。`,
    }))
  const outcome = found
    ? { en: `${found.path}, found through ${found.source}.`, zh: `${found.path}，来自 ${found.source}。` }
    : {
        en: 'Git Bash was not found. Install Git for Windows, or set gitBash.shellPath to its bin\\bash.exe.',
        zh: '未找到 Git Bash。请安装 Git for Windows，或将 gitBash.shellPath 设为它的 bin\\bash.exe。',
      }
  const sentences = [outcome, ...passedOver]
  return { en: sentences.map(({ en }) => en).join(''), zh: sentences.map(({ zh }) => zh).join('') }
}

/** A generator, so that the registry is asked only when nothing before it will do. */
function* candidates(shellPath: string, { env, isFile, queryRegistry }: Machine): Generator<Candidate> {
  for (const [source, named] of Object.entries({ shellPath, GIT_BASH: variable(env, 'GIT_BASH') ?? '' })) {
    const path = unquote(named)
    // People name the installation's folder as readily as the program.
    if (path) yield* near(isFile(launcherIn(path)) ? launcherIn(path) : path, source)
  }

  for (const hive of ['HKLM', 'HKCU'] as const) {
    const root = /^\s*InstallPath\s+REG_SZ\s+(.+)/m.exec(queryRegistry(hive))?.[1]
    if (root) yield { path: launcherIn(root.trim()), source: `${hive}\\SOFTWARE\\GitForWindows` }
  }
  for (const [name, folder] of INSTALL_FOLDERS) {
    const base = variable(env, name)
    if (base) yield { path: launcherIn(win32.join(base, folder)), source: name }
  }
  for (const folder of (variable(env, 'PATH') ?? '').split(';').map(unquote)) {
    if (folder) yield* near(win32.join(folder, 'bash.exe'), 'PATH')
  }
}

/** The launcher of the installation that `path` lies in comes first: it puts Git's own programs on the PATH. */
function* near(path: string, source: string): Generator<Candidate> {
  if (INSIDE_GIT.test(path)) yield { path: launcherIn(path.replace(INSIDE_GIT, '\\')), source }
  if (win32.basename(path).toLowerCase() !== 'git-bash.exe') yield { path, source }
}

function faultOf(path: string, { env, isFile }: Machine): Rejection['reason'] | undefined {
  if (!win32.isAbsolute(path)) return 'relative'
  if (!isFile(path)) return 'missing'
  const folded = win32.normalize(path).toLowerCase()
  const inWindows = folded.startsWith(win32.join(systemRoot(env), '\\').toLowerCase())
  return inWindows || folded.includes('\\windowsapps\\') ? 'wsl' : undefined
}

const launcherIn = (root: string): string => win32.join(root, 'bin', 'bash.exe')

const unquote = (text: string): string => text.trim().replace(/^"(.*)"$/, '$1')
