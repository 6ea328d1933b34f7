// Picks out of a session's log the tool results that a person should not have to unfold: denials, verdicts and links.
import { toolEventOf, type ChatRow } from '../../dsh/adapter/browser.ts'
import { isRejection } from '../../dsh/guard/wording.ts'
import type { GateReport } from '../../review/gate/report.ts'
import type { RunView } from '../../review/pipeline/view.ts'

interface Objection {
  readonly rule: string
  readonly excerpt: string
  readonly lines: readonly string[]
}

export type ToolOutcome =
  | { readonly kind: 'denial' | 'rejection'; readonly objections: readonly Objection[] }
  | { readonly kind: 'gh_pr_create' | 'gh_issue_create'; readonly url: string }
  /** The model is not shown fields that are empty. */
  | { readonly kind: 'review_run'; readonly run: Pick<RunView, 'status' | 'postable'> & Partial<RunView> }
  | { readonly kind: 'review_gate'; readonly gate: Pick<GateReport, 'ok' | 'reasons' | 'open'> & Partial<GateReport> }

const DENIAL = /^Error: gitkeel /
const CREATED = /^created (https?:\/\/\S+)/
const OBJECTION = /^- \[(?<rule>[^\]]+)\] ?(?<excerpt>.*)(?<indented>(?:\n {2}.*)*)/gm

/** The rest of a denial tells the model what to do next. */
function objectionsIn(denial: string): Objection[] {
  return [...denial.matchAll(OBJECTION)].map(([, rule = '', excerpt = '', indented = '']) => ({
    rule,
    excerpt,
    lines: indented.split('\n  ').slice(1),
  }))
}

/** The host cuts a long result short, and a run in the background answers only with its job. */
function fieldsIn(text: string): object {
  try {
    return Object(JSON.parse(text))
  } catch {
    return {}
  }
}

function outcomeOf(tool: string | undefined, text: string): ToolOutcome | undefined {
  if (tool === 'gh_pr_create' || tool === 'gh_issue_create') {
    const url = CREATED.exec(text)?.[1]
    return url === undefined ? undefined : { kind: tool, url }
  }
  if (tool !== 'review_run' && tool !== 'review_gate') return undefined
  const fields = fieldsIn(text)
  if ('postable' in fields) return { kind: 'review_run', run: fields as RunView }
  return 'ok' in fields ? { kind: 'review_gate', gate: fields as GateReport } : undefined
}

export const toolRow: ChatRow<ToolOutcome> = {
  kind: 'gitkeel-tool',
  idOf: (event) => toolEventOf(event)?.callId,
  dataOf(events) {
    const calls = events.flatMap((event) => toolEventOf(event) ?? [])
    const result = calls.at(-1)?.result
    if (!result?.isError) return result && outcomeOf(calls[0]?.name, result.text)
    if (!DENIAL.test(result.text)) return undefined
    return { kind: isRejection(result.text) ? 'rejection' : 'denial', objections: objectionsIn(result.text) }
  },
}
