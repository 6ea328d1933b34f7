import { integer, objectOf, type Schema } from '../schema.ts'

export const githubSettings = {
  label: { en: 'GitHub tools', zh: 'GitHub 工具' },
  help: { en: 'Pull requests, checks and issues, through gh.', zh: '通过 gh 处理拉取请求、检查和议题。' },
  ...objectOf({
    enabled: {
      type: 'boolean',
      default: true,
      label: { en: 'Use the GitHub tools', zh: '启用 GitHub 工具' },
      help: {
        en: 'Gives the agent the gh_ tools. Every change on GitHub asks you first.',
        zh: '向智能体提供 gh_ 系列工具。每次修改 GitHub 之前都会先询问你。',
      },
    },
    ghPath: {
      type: 'string',
      default: '',
      label: { en: 'Path of gh', zh: 'gh 路径' },
      help: { en: 'Leave it empty to use the gh on PATH.', zh: '留空则使用 PATH 中的 gh。' },
    },
    timeoutMs: {
      ...integer(1000, 600_000, 180_000),
      label: { en: 'Timeout of gh (ms)', zh: 'gh 超时（毫秒）' },
      help: {
        en: 'For each run of gh. Opening or merging a pull request gets two thirds more.',
        zh: '适用于 gh 的每次运行。创建或合并拉取请求时再延长三分之二。',
      },
    },
  }),
} as const satisfies Schema
