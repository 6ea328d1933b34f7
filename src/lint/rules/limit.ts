import type { LintRule } from '../rule.ts'

export const limit: LintRule = {
  id: 'limit',
  level: 'note',
  check({ resolution: { exceeded } }) {
    if (!exceeded) return []
    const { name, maximum, start } = exceeded
    const message = {
      en: `The analysis reached its ${name} limit of ${maximum}, so some commands were checked only for syntax.`,
      zh: `分析达到 ${name} 上限（${maximum}），部分命令只检查了语法。`,
    }
    return [{ start, end: start, message }]
  },
}
