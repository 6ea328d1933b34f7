import type { LintRule } from '../rule.ts'

export const syntax: LintRule = {
  id: 'syntax',
  level: 'error',
  check: ({ script }) =>
    // The errors after the first are mostly its echoes, and Bash too stops at one.
    script.errors.slice(0, 1).map(({ start, end, message }) => ({
      start,
      end,
      message: { en: `Bash cannot parse this: ${message}`, zh: `Bash 无法解析此处：${message}` },
    })),
}
