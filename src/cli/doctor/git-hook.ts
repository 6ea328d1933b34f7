import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { readText } from '../../repo/files.ts'
import { runGitSync } from '../../repo/git.ts'
import { withSlashes } from '../../repo/system.ts'
import { quote } from '../../syntax/quote.ts'
import type { Message } from '../../text/message.ts'
import { whyGitSkips } from '../install/git-file.ts'
import { installedLine } from '../install/hook-script.ts'
import { projectRoot } from '../install/launcher.ts'
import { lefthookLine, lefthookSettingsIn } from '../install/lefthook.ts'
import type { HookFile } from '../install/hook-file.ts'
import type { Diagnosis } from './checks.ts'
import { whyNotTried } from './provenance.ts'
import { describeCrash, runTrial } from './trial.ts'

const LEFTHOOK_REWRITES: Message = {
  en: 'lefthook removes it when its settings next change; run gitkeel install git again',
  zh: 'lefthook 的设置一旦变动就会移除它；请重新运行 gitkeel install git',
}

/** Undefined when the file has no hook of ours. */
export function diagnoseGit(file: HookFile, text: string, bash?: string): Diagnosis | undefined {
  const job = lefthookLine(text)
  if (job !== undefined) return { problems: [whyNotTried(file, text) ?? tryLine(job, file, bash)] }
  const line = installedLine(text)
  if (line === undefined) return undefined

  const lefthook = file.scope === 'project' && lefthookSettingsIn(projectRoot())
  const isDoomed = !!lefthook && lefthookLine(readText(lefthook) ?? '') === undefined
  return {
    problems: [whyGitSkips(file.path), whyNotTried(file, text) ?? tryLine(line, file, bash)],
    outdated: isDoomed && LEFTHOOK_REWRITES,
  }
}

/** Only our own line is run: the rest of the hook is the user's, and may do anything. */
function tryLine(line: string, { scope }: HookFile, bash: string | undefined): Message | undefined {
  const scratch = mkdtempSync(join(tmpdir(), 'gitkeel-doctor-'))
  try {
    const file = join(scratch, 'COMMIT_EDITMSG')
    writeFileSync(file, 'No type.\n')
    // A user-wide hook checks only projects that set a commit style, so it is tried in one.
    writeFileSync(join(scratch, '.gitkeel.json'), '{ "commit": { "types": ["feat", "fix"] } }')
    runGitSync(['init', '--template='], { cwd: scratch })

    const cwd = scope === 'user' ? scratch : projectRoot()
    const trial = runTrial(`set -- ${quote(withSlashes(file))}; ${line}`, { shell: bash ?? true, cwd })
    if (trial.stdout.includes('[commit]')) return undefined
    if (trial.status !== 0) return describeCrash(trial)
    return {
      en: 'it accepts a message with no type; see gitkeel rules',
      zh: '它接受了没有类型的提交信息；请查看 gitkeel rules',
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
