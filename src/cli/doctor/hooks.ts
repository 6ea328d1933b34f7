import { Failure } from '../../text/failure.ts'
import type { HookScope } from '../agents/agent.ts'
import { causeOf } from '../../text/file-errors.ts'
import type { HookFile, InstallTarget } from '../install/hook-file.ts'
import { hookFilesOf, isOnMachine, readHookFile } from '../install/hook-files.ts'
import { diagnoseAgent } from './agent-hook.ts'
import type { Check, Diagnosis } from './checks.ts'
import { diagnoseGit } from './git-hook.ts'

const nameOf = (target: InstallTarget): string => (target === 'git' ? 'commit-msg' : target)

export function checkHooks(target: InstallTarget, bash: string | undefined): Check[] {
  const [user, project] = [findFiles(target, 'user'), findFiles(target, 'project')]
  // In the home folder the two are one file.
  const files = [...user, ...project.filter(({ path }) => path !== user[0]?.path)]
  const checks = files.flatMap((file) => checkFile(file, bash))
  if (checks.length > 0 || (target !== 'git' && !isOnMachine(target))) return checks
  const detail = { en: `not installed; run gitkeel install ${target}`, zh: `未安装；可运行 gitkeel install ${target}` }
  return [{ subject: nameOf(target), status: 'absent', detail }]
}

/** Outside a repository there is no place for git's hook, which is no fault. */
function findFiles(target: InstallTarget, scope: HookScope): HookFile[] {
  try {
    return hookFilesOf(target, scope)
  } catch (error) {
    if (error instanceof Failure) return []
    throw error
  }
}

function checkFile(file: HookFile, bash: string | undefined): Check[] {
  const { target, scope, path } = file
  const subject = `${nameOf(target)} --${scope}`
  const diagnosis = diagnose(file, bash)
  if (!diagnosis) return []

  const problems = diagnosis.problems.filter((problem) => !!problem)
  if (problems.length > 0) return problems.map((detail) => ({ subject, status: 'problem', detail, path }))
  if (diagnosis.outdated) return [{ subject, status: 'outdated', detail: diagnosis.outdated, path }]
  const detail =
    target === 'git'
      ? { en: 'refuses a message with no type', zh: '会拒绝没有类型的提交信息' }
      : { en: 'stops git push --force, and lets git status pass', zh: '会拦下 git push --force，并放行 git status' }
  return [{ subject, status: 'ok', detail, path }]
}

function diagnose(file: HookFile, bash: string | undefined): Diagnosis | undefined {
  try {
    const text = readHookFile(file) ?? ''
    return file.target === 'git' ? diagnoseGit(file, text, bash) : diagnoseAgent(file.target, file, text, bash)
  } catch (error) {
    return { problems: [causeOf(error)] }
  }
}
