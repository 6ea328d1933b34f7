import type { Message } from '../../text/message.ts'

const EXAMPLE = `  $ echo '{"tool_name":"Bash","tool_input":{"command":"git push -f"}}' | gitkeel-hook claude`

export const USAGE: Message = {
  en: `Usage: gitkeel-hook claude|codex|gemini [--user]

Answers one hook event, read from standard input. "gitkeel install" sets it up.

Options:
  --user  check commit messages only where a project has adopted the convention

Examples:
${EXAMPLE}
`,
  zh: `用法：gitkeel-hook claude|codex|gemini [--user]

从标准输入读取一个钩子事件并作答。可用“gitkeel install”安装。

选项：
  --user  仅在已采用该约定的项目中检查提交信息

示例：
${EXAMPLE}
`,
}
