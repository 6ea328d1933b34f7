import type { Message } from '../../text/message.ts'
import { AGENT_NAMES, AGENTS } from '../agents/index.ts'

const EXAMPLE = `  $ echo '{"tool_name":"Bash","tool_input":{"command":"git push -f"}}' | gitkeel-hook claude`

const names = (): string => AGENT_NAMES.filter((name) => AGENTS[name].hook.kind === 'command').join('|')

export const usage = (): Message => ({
  en: `Usage: gitkeel-hook ${names()} [--user]

Answers one hook event, read from standard input. "gitkeel install" sets it up.

Options:
  --user  check commit messages only where a project has adopted the convention

Examples:
${EXAMPLE}
`,
  zh: `用法：gitkeel-hook ${names()} [--user]

从标准输入读取一个钩子事件并作答。可用“gitkeel install”安装。

选项：
  --user  仅在已采用该约定的项目中检查提交信息

示例：
${EXAMPLE}
`,
})
