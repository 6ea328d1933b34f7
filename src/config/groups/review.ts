import Schema from '@deepseek-ai/schemastery'
import { captioned } from '../caption.ts'

export const reviewSettings = captioned(
  Schema.object({
    enabled: captioned(Schema.boolean().default(true), {
      label: { en: 'Enabled', zh: '启用' },
      help: { en: 'Switches this part on.', zh: '开启此功能。' },
    }),
  }),
  {
    label: { en: 'Code review', zh: '代码审查' },
    help: { en: 'Independent review of changes.', zh: '独立审查代码改动。' },
  },
)
