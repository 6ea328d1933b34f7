import { inspectPullRequest } from '../../inspect.ts'
import type { GitHubCall } from '../call.ts'
import { notSent } from '../error.ts'

/** Applies the guard's rule `pr`. Unless that denies, what it has to say is returned, to join the one question. */
export function applyConventions(pull: { title: string; body: string }, { cwd, guard, locale }: GitHubCall): string[] {
  const { decision, findings, warnings = [] } = inspectPullRequest(pull, { cwd, config: guard, locale })
  const points = [...findings.map((finding) => finding.message), ...warnings].map((point) => `- ${point}`)
  if (decision !== 'deny') return points

  const details = [...points, ...new Set(findings.flatMap((finding) => finding.guidance ?? []))].join('\n')
  throw notSent('PR_CONVENTION', {
    en: `Rewrite the title or body to follow the project's conventions.\n${details}`,
    zh: `请按项目约定改写标题或正文。\n${details}`,
  })
}
