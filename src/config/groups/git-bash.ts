import { integer, objectOf, type Schema } from '../schema.ts'

/** Node runs a timer with a longer delay at once. */
const MAX_DELAY_MS = 2 ** 31 - 1

const bytes = (initial: number) => integer(1, undefined, initial)
const milliseconds = (initial: number) => integer(1, MAX_DELAY_MS, initial)

export const gitBashSettings = {
  label: { en: 'Git Bash', zh: 'Git Bash' },
  help: {
    en: 'On Windows, runs the bash tool in Git for Windows.',
    zh: '在 Windows 上用 Git for Windows 运行 bash 工具。',
  },
  ...objectOf({
    enabled: {
      type: 'boolean',
      default: true,
      label: { en: 'Use Git Bash', zh: '使用 Git Bash' },
      help: { en: 'When off, agents on Windows use PowerShell.', zh: '关闭后，Windows 上的智能体使用 PowerShell。' },
    },
    shellPath: {
      type: 'string',
      default: '',
      label: { en: 'Path of bash.exe', zh: 'bash.exe 的路径' },
      help: { en: 'Leave it empty to find Git for Windows.', zh: '留空则自动查找 Git for Windows。' },
    },
    login: {
      type: 'boolean',
      default: false,
      label: { en: 'Login shell', zh: '登录 shell' },
      help: {
        en: 'Reads /etc/profile and ~/.bash_profile before each command, which is slower.',
        zh: '每条命令执行前读取 /etc/profile 和 ~/.bash_profile，速度较慢。',
      },
    },
    timeoutMs: {
      ...milliseconds(120_000),
      label: { en: 'Timeout (ms)', zh: '超时（毫秒）' },
      help: { en: 'For a call that names none.', zh: '调用未指定超时时使用。' },
    },
    maxTimeoutMs: {
      ...milliseconds(600_000),
      label: { en: 'Longest timeout (ms)', zh: '最长超时（毫秒）' },
      help: { en: 'Any longer timeout is cut to this.', zh: '更长的超时一律按此值计。' },
    },
    maxOutputBytes: {
      ...bytes(64_000),
      label: { en: 'Output kept (bytes)', zh: '保留的输出（字节）' },
      help: { en: 'The agent sees this much of the end of each stream.', zh: '智能体能看到每个输出流末尾的这些字节。' },
    },
    maxSpillBytes: {
      ...bytes(64 * 1024 * 1024),
      label: { en: 'Largest spill file (bytes)', zh: '溢出文件上限（字节）' },
      help: {
        en: 'Longer output is saved whole to a file, up to this size.',
        zh: '较长的输出会完整存入文件，最多到此大小。',
      },
    },
    graceMs: {
      ...milliseconds(3000),
      label: { en: 'Grace period (ms)', zh: '宽限期（毫秒）' },
      help: { en: 'How long to wait for output after the shell has ended.', zh: 'shell 结束后继续等待输出的时长。' },
    },
  }),
} as const satisfies Schema
