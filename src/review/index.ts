// What a host needs of the review. It is heavy, so hosts import it at the first call.
import '../syntax/load-node.ts'

export { evaluate } from './eval/evaluate.ts'
export { runCheck } from './evidence/check.ts'
export { judgeGate } from './gate/gate.ts'
export { gateAsText } from './gate/render.ts'
export { triageIssue } from './issue.ts'
export { learn } from './learn.ts'
export { reportResults, runReview } from './pipeline/run.ts'
export { previewReview } from './plan/preview.ts'
export { openProject } from './project.ts'
export { respond } from './respond.ts'
export { summarize } from './status.ts'
