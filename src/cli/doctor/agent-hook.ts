import { pathToFileURL } from 'node:url'
import type { Message } from '../../text/message.ts'
import type { CommandHook, InProcessHook } from '../agents/agent.ts'
import { AGENTS, shellToolOf, type AgentName } from '../agents/index.ts'
import { isObjection } from '../hook/reply.ts'
import { hasPosixShell } from '../install/agent-command.ts'
import { copyInModule, isOurModule, moduleSource } from '../install/agent-module.ts'
import { installedHooks, toolsLeftOut } from '../install/agent-settings.ts'
import type { HookFile } from '../install/hook-file.ts'
import { MARK, projectRoot } from '../install/launcher.ts'
import type { Diagnosis } from './checks.ts'
import { whySkipped } from './installation.ts'
import { whyNotTried } from './provenance.ts'
import { describeCrash, runTrial, type HookTrial } from './trial.ts'

/** Parts of it break `force-push`, `pr` and `commit`, so it is stopped unless all three are off. It is never run. */
const OFFENDING = 'git push --force origin main; gh pr create --fill; git commit -m "No type."'
const HARMLESS = 'git status'

const FAILS_OPEN: Message = {
  en: 'it lets git commands through wherever it cannot find gitkeel',
  zh: '找不到 gitkeel 时，它会放行 git 命令',
}

/** Undefined when the file has no hook of ours. */
export function diagnoseAgent(name: AgentName, file: HookFile, text: string, bash?: string): Diagnosis | undefined {
  const { hook } = AGENTS[name]
  const found =
    hook.kind === 'module' ? diagnoseModule(name, hook, file, text) : diagnoseCommand(name, hook, file, text, bash)
  return found && { ...found, problems: [...whySkipped(file, text), ...found.problems] }
}

function diagnoseCommand(name: AgentName, hook: CommandHook, file: HookFile, text: string, bash?: string) {
  const installed = installedHooks(text, hook)
  if (!installed[0]) return undefined
  const { command, matcher, entry } = installed[0]
  const leftOut = toolsLeftOut(matcher, Object.keys(AGENTS[name].tools))
  const cwd = projectRoot()
  const env = { CLAUDE_PROJECT_DIR: cwd, GEMINI_PROJECT_DIR: cwd, QWEN_PROJECT_DIR: cwd }
  const shell = (hook.usesGitBash && bash) || true

  const tooNarrow =
    leftOut.length > 0 &&
    installAgain(file, {
      en: `its matcher "${matcher}" leaves out the tool${leftOut.length > 1 ? 's' : ''} ${leftOut.join(', ')}`,
      zh: `其 matcher“${matcher}”不包含工具 ${leftOut.join('、')}`,
    })

  const problems = [
    installed.length > 1 && { en: `it is listed ${installed.length} times`, zh: `重复出现了 ${installed.length} 次` },
    leftOut.includes(shellToolOf(AGENTS[name])) && tooNarrow,
    entry.async === true && { en: 'it is async, so it cannot stop a call', zh: '它设置了 async，无法拦下调用' },
    whyNotTried(file, text) ?? tryHook(name, (input) => runTrial(command, { shell, cwd, env, input }), hook.event),
  ]
  const failsOpen = hasPosixShell(hook) && !command.endsWith(MARK) && installAgain(file, FAILS_OPEN)
  return { problems, outdated: tooNarrow || failsOpen }
}

/** The module goes to a process of its own, as its agent would load it. */
const MODULE_TRIAL = `const { answer } = (await import(process.argv[1])).default
console.log(JSON.stringify(await answer(JSON.parse(fs.readFileSync(0)))))`

function diagnoseModule(name: AgentName, hook: InProcessHook, file: HookFile, text: string) {
  if (!isOurModule(text)) return undefined
  // By its path, Node would take the file for CommonJS in a package of that type, which the agents' loaders do not.
  const source = text.replaceAll('import.meta.url', () => JSON.stringify(pathToFileURL(file.path).href))
  const args = ['--input-type=module', '--eval', MODULE_TRIAL, `data:text/javascript,${encodeURIComponent(source)}`]
  const isCurrent = text.replaceAll('\r\n', '\n') === moduleSource(name, hook, file.scope, copyInModule(text))
  return {
    problems: [
      whyNotTried(file, text) ??
        tryHook(name, (input) => runTrial(process.execPath, { args, cwd: projectRoot(), input })),
    ],
    outdated:
      !isCurrent &&
      installAgain(file, { en: 'it differs from what this release writes', zh: '与当前版本写入的内容不同' }),
  }
}

function installAgain({ target, scope }: HookFile, reason: Message): Message {
  const command = `gitkeel install ${target}${scope === 'project' ? ' --project' : ''}`
  return { en: `${reason.en}; run ${command} again`, zh: `${reason.zh}；请重新运行 ${command}` }
}

function tryHook(name: AgentName, send: (event: string) => HookTrial, hook_event_name?: string): Message | undefined {
  const event = { session_id: 'doctor', cwd: projectRoot(), hook_event_name, tool_name: shellToolOf(AGENTS[name]) }
  const trialOf = (command: string) => send(JSON.stringify({ ...event, tool_input: { command } }))

  const offending = trialOf(OFFENDING)
  if (offending.status !== 0) return describeCrash(offending)
  if (!isObjection(offending.stdout)) {
    return {
      en: 'it lets git push --force through; see gitkeel rules',
      zh: '它放行了 git push --force；请查看 gitkeel rules',
    }
  }
  const harmless = trialOf(HARMLESS)
  if (harmless.status !== 0) return describeCrash(harmless)
  if (!isObjection(harmless.stdout)) return undefined
  const reason = /"\w*(?:[rR]eason|_message)":"(.*?)"[,}]/.exec(harmless.stdout)?.[1] ?? harmless.stdout
  return { en: `it objects to ${HARMLESS}: ${reason}`, zh: `它对 ${HARMLESS} 提出了异议：${reason}` }
}
