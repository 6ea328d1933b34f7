import Schema from '@deepseek-ai/schemastery'
import { captioned } from '../caption.ts'

export const githubSettings = captioned(
  Schema.object({
    enabled: captioned(Schema.boolean().default(true), {
      label: { en: 'Enabled', zh: '启用' },
      help: { en: 'Switches this part on.', zh: '开启此功能。' },
    }),
  }),
  {
    label: { en: 'GitHub tools', zh: 'GitHub 工具' },
    help: { en: 'Pull requests, checks and issues, through gh.', zh: '通过 gh 处理拉取请求、检查和议题。' },
  },
)
