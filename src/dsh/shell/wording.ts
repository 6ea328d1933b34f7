import type { Message } from '../../text/message.ts'

const DESCRIPTION = [
  'Run a command in Git Bash on Windows and return its stdout/stderr.',
  'Write Bash, not PowerShell or cmd: $VAR, /dev/null, and paths as /d/x or C:/x.',
  'Each call is a fresh shell, so no directory or variable persists: pass `workdir`.',
  'A non-zero exit shows as `[exit code: N]`; a killed command exits 1. `$DSH_*` variables describe the harness.',
  'Long output is cut to its tail and saved whole to a file.',
  'For a long-running command set `run_in_background: true`, then use `job_output` and `job_kill`.',
].join(' ')

const IN_SANDBOX = [
  'Git Bash cannot start in this session\'s sandbox, so every call needs `sandbox_permissions: "danger-full-access"`',
  'and a `justification`, and the user is asked each time. A rejection is final for that command.',
].join(' ')

/** In English, as the host's own descriptions are. */
export const bashDescription = (sandboxed: boolean): string =>
  sandboxed ? `${DESCRIPTION} ${IN_SANDBOX}` : DESCRIPTION

export const ONLY_BASH = 'In this session tools.pwsh is refused. Use tools.bash:'
export const ONLY_PWSH = 'In this session tools.bash is refused. Use tools.pwsh.'

export const escalationHint: Message = {
  en: 'Git Bash cannot start in the Windows sandbox, so nothing ran. Retry this exact command once with sandbox_permissions: "danger-full-access" and a justification; the user will be asked.',
  zh: 'Git Bash 无法在 Windows 沙箱中启动，命令未执行。请带上 sandbox_permissions: "danger-full-access" 和 justification 原样重试一次，届时会询问用户。',
}

export const needsLeave: Message = {
  en: 'Git Bash cannot start in the Windows sandbox.',
  zh: 'Git Bash 无法在 Windows 沙箱中启动。',
}

export const confinedForGood: Message = {
  en: 'Git Bash cannot start in the Windows sandbox, and this session cannot ask to leave it.',
  zh: 'Git Bash 无法在 Windows 沙箱中启动，而本会话无法申请离开沙箱。',
}

export const useBash: Message = {
  en: "The shell here is Git Bash: use the bash tool. It can start PowerShell: powershell -NoProfile -Command '...'",
  zh: "这里的 shell 是 Git Bash，请使用 bash 工具。它也能启动 PowerShell：powershell -NoProfile -Command '...'",
}

export const usePwsh = (obstacle: Message): Message => ({
  en: `${obstacle.en} Use the pwsh tool.`,
  zh: `${obstacle.zh}请使用 pwsh 工具。`,
})

export const missingDirectory = (path: string): Message => ({
  en: `The working directory ${path} does not exist.`,
  zh: `工作目录 ${path} 不存在。`,
})

export const stillRunning = (winpids: readonly number[]): Message => ({
  en: `These Windows processes would not end: ${winpids.join(', ')}.`,
  zh: `以下 Windows 进程未能结束：${winpids.join(', ')}。`,
})

export const treeUnknown = ({ message }: Error): Message => ({
  en: `The shell was ended, but its children may still run: ${message}`,
  zh: `shell 已结束，但它的子进程可能仍在运行：${message}`,
})
