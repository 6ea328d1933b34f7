import { accessSync, constants, existsSync, mkdirSync } from 'node:fs'
import { describeDetection, findGitBash, type Detection } from '../../git-bash/detect.ts'
import { defaultLogFolder } from '../../log/segments.ts'
import { findExecutable } from '../../repo/executable.ts'
import { runGitSync } from '../../repo/git.ts'
import { Failure, verbatim } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import { causeOf } from '../file-errors.ts'
import { readSite, siteOf } from '../install/site-file.ts'
import { TARGETS, type Scope, type Site, type Target } from '../install/site.ts'
import { settingsInForce } from '../settings-in-force.ts'
import { agentFaults } from './agent-hook.ts'
import type { Checkup } from './checkup.ts'
import { gitFaults } from './git-hook.ts'

const NO_HOOK: Checkup = {
  subject: 'hooks',
  status: 'problem',
  detail: {
    en: 'none is installed, so nothing outside DSH is guarded',
    zh: '尚未安装任何钩子，DSH 之外的命令不受保护',
  },
}

export function runCheckups(): Checkup[] {
  const detection = process.platform === 'win32' || process.env.GIT_BASH ? findGitBash() : undefined
  const hooks = TARGETS.flatMap((target) => checkHooks(target, detection?.found?.path))
  return [
    { subject: 'node', status: 'ok', detail: verbatim(process.version) },
    checkGit(),
    detection ? checkGitBash(detection) : checkSystemBash(),
    ...checkSettings(),
    checkLog(),
    ...hooks,
    ...(hooks.every(({ status }) => status === 'absent') ? [NO_HOOK] : []),
  ]
}

function checkGit(): Checkup {
  try {
    const version = runGitSync(['version'], { cwd: '.' }).stdout.toString()
    return { subject: 'git', status: 'ok', detail: verbatim(version.replace('git version', '').trim()) }
  } catch (error) {
    return { subject: 'git', status: 'problem', detail: causeOf(error) }
  }
}

function checkGitBash(detection: Detection): Checkup {
  return { subject: 'bash', status: detection.found ? 'ok' : 'problem', detail: describeDetection(detection) }
}

function checkSystemBash(): Checkup {
  const path = findExecutable('bash', process.env)
  if (path === undefined) return { subject: 'bash', status: 'absent', detail: { en: 'not on PATH', zh: 'PATH 中没有' } }
  const detail = {
    en: 'the first on PATH (Git Bash is for Windows)',
    zh: 'PATH 中的第一个（Git Bash 仅用于 Windows）',
  }
  return { subject: 'bash', status: 'ok', detail, path }
}

function checkSettings(): Checkup[] {
  const { userFile: path, problems } = settingsInForce(process.cwd())
  const subject = 'settings'
  if (problems.length > 0) return problems.map((problem) => ({ subject, status: 'problem', detail: verbatim(problem) }))
  if (existsSync(path)) return [{ subject, status: 'ok', detail: { en: 'valid', zh: '有效' }, path }]
  return [
    {
      subject,
      status: 'ok',
      detail: { en: 'no user file, so the defaults apply', zh: '没有用户设置文件，使用默认值' },
      path,
    },
  ]
}

function checkLog(): Checkup {
  const path = defaultLogFolder()
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 })
    accessSync(path, constants.W_OK)
    return { subject: 'log', status: 'ok', detail: { en: 'writable', zh: '可写' }, path }
  } catch (error) {
    return { subject: 'log', status: 'problem', detail: causeOf(error), path }
  }
}

function checkHooks(target: Target, bash: string | undefined): Checkup[] {
  const [user, project] = [findSite(target, 'user'), findSite(target, 'project')]
  // In the home folder the two are one file.
  const sites = [user, project?.path === user?.path ? undefined : project].filter((site) => site !== undefined)
  const checkups = sites.flatMap((site) => checkSite(site, bash))
  const detail = { en: `not installed; run gitkeel install ${target}`, zh: `未安装；可运行 gitkeel install ${target}` }
  return checkups.length > 0 ? checkups : [{ subject: nameOf(target), status: 'absent', detail }]
}

/** Outside a repository there is no place for git's hook, which is no fault. */
function findSite(target: Target, scope: Scope): Site | undefined {
  try {
    return siteOf(target, scope)
  } catch (error) {
    if (error instanceof Failure) return undefined
    throw error
  }
}

function checkSite(site: Site, bash: string | undefined): Checkup[] {
  const { target, scope, path } = site
  const subject = `${nameOf(target)} --${scope}`
  const faults = faultsOf(site, bash)
  if (faults === undefined) return []
  if (faults.length > 0) return faults.map((detail) => ({ subject, status: 'problem', detail, path }))
  const detail =
    target === 'git'
      ? { en: 'refuses a message with no type', zh: '会拒绝没有类型的提交信息' }
      : { en: 'stops git push --force, and lets git status pass', zh: '会拦下 git push --force，并放行 git status' }
  return [{ subject, status: 'ok', detail, path }]
}

function faultsOf(site: Site, bash: string | undefined): Message[] | undefined {
  try {
    const text = readSite(site)
    return site.target === 'git' ? gitFaults(site, text, bash) : agentFaults(site.target, site.path, text, bash)
  } catch (error) {
    return [causeOf(error)]
  }
}

const nameOf = (target: Target): string => (target === 'git' ? 'commit-msg' : target)
