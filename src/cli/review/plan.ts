import { printable } from '../../report/paint.ts'
import { scopeOf } from '../../review/gate/remarks.ts'
import type { previewReview } from '../../review/index.ts'
import { costOf } from '../../review/pipeline/budget.ts'
import { paint, say } from '../output.ts'

type Preview = Awaited<ReturnType<typeof previewReview>>

/** What a run would read, and what it would cost. */
export function describePlan(preview: Preview): string {
  const { files, skipped, masked, unreviewed, mode, risk, plan, maxCalls, rules } = preview
  const remarks = new Map([
    ...masked.map((path) => [path, say({ en: 'credentials masked', zh: '已遮盖凭据' })] as const),
    ...skipped.map(({ path, rule }) => [path, say({ en: `skipped: ${rule}`, zh: `跳过：${rule}` })] as const),
    ...unreviewed.map(
      ({ path, reason }) => [path, say({ en: `blocks: ${reason}`, zh: `无法审查：${reason}` })] as const,
    ),
  ])
  const rows = files.map(({ path, added, removed }) => {
    return `  ${printable(path)}  ${paint('dim', printable(remarks.get(path) ?? `+${added} -${removed}`))}`
  })
  const overBudget = {
    en: `That is over the budget of ${maxCalls}, so it asks first.`,
    zh: `超出了 ${maxCalls} 次的预算，会先询问。`,
  }
  const summary = [
    say({ en: `Depth: ${mode}.`, zh: `深度：${mode}。` }),
    ...risk.reasons.map((reason) => `- ${reason}`),
    plan.calls > 0 ? say(costOf(plan)) : say({ en: 'It needs no call.', zh: '无需任何调用。' }),
    ...(plan.fitsBudget ? [] : [say(overBudget)]),
    ...rules.warnings.map((warning) => `REVIEW.md: ${warning}`),
  ]
  return [say(scopeOf({ ...preview, files: files.length })), ...rows, printable(summary.join('\n'))].join('\n')
}
