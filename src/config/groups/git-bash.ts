import Schema from '@deepseek-ai/schemastery'
import { captioned } from '../caption.ts'

export const gitBashSettings = captioned(
  Schema.object({
    enabled: captioned(Schema.boolean().default(true), {
      label: { en: 'Enabled', zh: '启用' },
      help: { en: 'Switches this part on.', zh: '开启此功能。' },
    }),
  }),
  {
    label: { en: 'Git Bash', zh: 'Git Bash' },
    help: { en: 'Runs the bash tool in Git for Windows.', zh: '在 Git for Windows 中运行 bash 工具。' },
  },
)
