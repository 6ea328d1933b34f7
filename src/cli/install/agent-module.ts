import { Failure } from '../../text/failure.ts'
import { withoutByteOrderMark } from '../../text/line-ends.ts'
import type { InProcessHook, HookScope } from '../agents/agent.ts'
import type { HookText } from './hook-file.ts'
import { cureFor, type Copy } from './launcher.ts'

const HEADER = '// Written by gitkeel install, which replaces this file when it runs again.'

/** The module lies two folders below the top of the project. */
const SEARCH_OF_PROJECT = `function locate() {
  const project = fileURLToPath(new URL('../..', import.meta.url))
  if (existsSync(resolve(project, ENTRY))) return resolve(project, ENTRY)
  // An agent's own worktree has no node_modules, but its main checkout does.
  const { stdout } = spawnSync('git', ['rev-parse', '--git-common-dir'], { cwd: project, encoding: 'utf8' })
  return resolve(project, stdout?.trim() || '.git', '..', ENTRY)
}`

/** The module that an agent loads. It looks for gitkeel at each call, so an `npm install` takes effect at once. */
export function moduleSource(agent: string, hook: InProcessHook, scope: HookScope, copy: Copy): string {
  const imports = copy.isProjects
    ? `import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'`
    : `import { existsSync } from 'node:fs'
import { pathToFileURL } from 'node:url'`

  return `${HEADER}
${imports}

const ENTRY = ${JSON.stringify(copy.path)}
const CURE = ${JSON.stringify(cureFor(copy, agent))}
let gitkeel
${copy.isProjects ? `\n${SEARCH_OF_PROJECT}\n` : ''}
async function answer(event) {
  const path = gitkeel ? undefined : ${copy.isProjects ? 'locate()' : 'ENTRY'}
  if (path && existsSync(path)) gitkeel = await import(pathToFileURL(path).href).catch(() => undefined)
  if (gitkeel) return gitkeel.answer(event, '${agent}', ${scope === 'user'})
  return /\\b(git|gh)\\b/.test(event.tool_input?.command) ? { decision: 'deny', reason: CURE } : { decision: 'pass' }
}

${hook.connect}

// gitkeel doctor tries \`answer\`.
export default Object.assign(connect, { answer })
`
}

export const isOurModule = (text: string): boolean => withoutByteOrderMark(text).startsWith(HEADER)

/** Which copy of gitkeel an installed module names. */
export function copyInModule(text: string): Copy {
  const path = JSON.parse(/^const ENTRY = (".*")/m.exec(text)?.[1] ?? '""') as string
  return { path, isProjects: path.startsWith('node_modules/') }
}

export function withModule(content: HookText, source: string): string {
  if (content?.trim() && !isOurModule(content)) {
    throw new Failure({ en: 'gitkeel did not write it; rename it first', zh: '它不是 gitkeel 写入的；请先将其改名' })
  }
  return source
}

export const withoutModule = (text: string): HookText => (isOurModule(text) ? undefined : text)
