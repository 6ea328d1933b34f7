import { accessSync, constants, existsSync, mkdirSync } from 'node:fs'
import { describeDetection, findGitBash, type Detection } from '../../git-bash/detect.ts'
import { conventionsAt } from '../../inspect.ts'
import { defaultLogFolder } from '../../log/format.ts'
import { findExecutable } from '../../repo/executable.ts'
import { runGitSync } from '../../repo/git.ts'
import { verbatim } from '../../text/failure.ts'
import { causeOf } from '../../text/file-errors.ts'
import type { Message } from '../../text/message.ts'
import { TARGETS } from '../install/hook-file.ts'
import { settingsInForce } from '../settings-in-force.ts'
import { checkHooks } from './hooks.ts'

/** One line of the doctor's report. An `outdated` hook works, but should be installed again. */
export interface Check {
  readonly subject: string
  readonly status: 'ok' | 'outdated' | 'problem' | 'absent'
  readonly detail: Message
  readonly path?: string
}

/** What the doctor finds in a file that has our hook. */
export interface Diagnosis {
  readonly problems: readonly (Message | false | undefined)[]
  readonly outdated?: Message | false
}

const NO_HOOK: Check = {
  subject: 'hooks',
  status: 'problem',
  detail: {
    en: 'none is installed, so nothing outside DSH is guarded; run gitkeel install',
    zh: '尚未安装任何钩子，DSH 之外的命令不受保护；请运行 gitkeel install',
  },
}

const NO_USER_FILE = { en: 'no user file, so the defaults apply', zh: '没有用户设置文件，使用默认值' }

export function runChecks(): Check[] {
  const detection = process.platform === 'win32' || process.env.GIT_BASH ? findGitBash() : undefined
  const hooks = TARGETS.flatMap((target) => checkHooks(target, detection?.found?.path))
  return [
    { subject: 'node', status: 'ok', detail: verbatim(process.version) },
    checkGit(),
    checkBash(detection),
    ...checkSettings(),
    ...checkCommitStyle(),
    checkLog(),
    ...hooks,
    ...(hooks.every(({ status }) => status === 'absent') ? [NO_HOOK] : []),
  ]
}

function checkGit(): Check {
  try {
    const version = runGitSync(['version'], { cwd: '.' }).stdout.toString()
    return { subject: 'git', status: 'ok', detail: verbatim(version.replace('git version', '').trim()) }
  } catch (error) {
    return { subject: 'git', status: 'problem', detail: causeOf(error) }
  }
}

function checkBash(gitBash: Detection | undefined): Check {
  if (gitBash) return { subject: 'bash', status: gitBash.found ? 'ok' : 'problem', detail: describeDetection(gitBash) }
  const path = findExecutable('bash', process.env)
  if (path === undefined) return { subject: 'bash', status: 'absent', detail: { en: 'not on PATH', zh: 'PATH 中没有' } }
  const detail = {
    en: 'the first on PATH (Git Bash is for Windows)',
    zh: 'PATH 中的第一个（Git Bash 仅用于 Windows）',
  }
  return { subject: 'bash', status: 'ok', detail, path }
}

function checkSettings(): Check[] {
  const { userFile: path, problems } = settingsInForce(process.cwd())
  const subject = 'settings'
  if (problems.length > 0) return problems.map((problem) => ({ subject, status: 'problem', detail: verbatim(problem) }))
  return [{ subject, status: 'ok', detail: existsSync(path) ? { en: 'valid', zh: '有效' } : NO_USER_FILE, path }]
}

function checkCommitStyle(): Check[] {
  const { commitFile: path, commit, mayHaveOwnForm } = conventionsAt(process.cwd())
  const subject = 'commitlint'
  if (commit.ownForm || mayHaveOwnForm) {
    const detail = {
      en: 'may ask for a form of its own, so subjects are left to it',
      zh: '可能自定义了格式，提交标题交由它检查',
    }
    return [{ subject, status: 'ok', detail, path }]
  }
  const detail = {
    en: 'is JavaScript, so its lists and limits are not read',
    zh: '是 JavaScript，其中的列表和长度限制不会被读取',
  }
  return path !== undefined && /\.[cm]?[jt]s$/.test(path) ? [{ subject, status: 'absent', detail, path }] : []
}

function checkLog(): Check {
  const path = defaultLogFolder()
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 })
    accessSync(path, constants.W_OK)
    return { subject: 'log', status: 'ok', detail: { en: 'writable', zh: '可写' }, path }
  } catch (error) {
    return { subject: 'log', status: 'problem', detail: causeOf(error), path }
  }
}
