// A scripted reviewer that, like a real one, knows only what its prompt says.
// It reports each added line with a comment such as `// BUG` or `// BUG security blocker`,
// confirms every claim, and takes an earlier finding for fixed once it is shown a line with `// FIX`.

/** The numbered lines of the diff in a prompt. */
function rowsOf(prompt) {
  let file
  return prompt.split('\n').flatMap((row) => {
    const heading = /^=== ("(?:[^"\\]|\\.)*")/.exec(row)
    if (heading) file = JSON.parse(heading[1])
    const [, mark, line, anchor] = /^([ +-])(\d+) \| (.*)$/.exec(row) ?? []
    return file && mark ? [{ mark, file, line: Number(line), side: mark === '-' ? 'before' : 'after', anchor }] : []
  })
}

export const quoteOf = ({ file, line, side, anchor }) => ({ file, line, side, anchor })

export function taskOf(prompt) {
  const objects = prompt.match(/^\{"(runId|id)":.*$/gm).map((line) => JSON.parse(line))
  const echo = objects.at(-1)
  const [stage, who] = echo.taskId.split('-')
  return { prompt, echo, stage, lens: who, voter: Number(who), claims: objects.slice(0, -1), rows: rowsOf(prompt) }
}

function findingsFor({ rows, lens }) {
  return rows.flatMap((row) => {
    const [marked, kind = 'correctness', severity = 'important'] =
      /\/\/ BUG(?: (\w+))?(?: (\w+))?/.exec(row.anchor) ?? []
    if (!marked || row.mark !== '+' || kind !== lens) return []
    return [{ ...quoteOf(row), kind, severity, message: 'It goes wrong.', classOfBug: 'logic' }]
  })
}

export const ballot = (claim, decision, witnesses = [quoteOf(claim)]) => ({
  candidateId: claim.id,
  decision,
  reason: 'Traced it through the code.',
  witnesses,
})

function voteOn(claim, { rows }) {
  if (!claim.editedSince) return ballot(claim, 'confirm')
  const fix = rows.find(({ anchor, side }) => side === 'after' && anchor.includes('// FIX'))
  return fix ? ballot(claim, 'reject', [quoteOf(fix)]) : ballot(claim, 'confirm', [])
}

export function honestReply(task) {
  const { echo, stage, claims } = task
  const risk = { tier: 'low', reasons: ['Small.'], extraHuman: false }
  if (stage === 'find') return { ...echo, findings: findingsFor(task), declined: [], risk }
  if (stage === 'verify') return { ...echo, votes: claims.map((claim) => voteOn(claim, task)) }
  return { ...echo, orderedIds: claims.map(({ id }) => id), summary: 'Start at the top.', needsHuman: false }
}

/** `twists` has, for a stage, a function from the honest reply and the task to the fields that replace its own. */
export async function replyTo(task, twists = {}) {
  const reply = honestReply(task)
  return { ...reply, ...(await twists[task.stage]?.(reply, task)) }
}
