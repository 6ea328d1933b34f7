import { isAlias, isMap, isScalar, isSeq, parseDocument, type Document, type Scalar } from 'yaml'
import { parse } from '../../syntax/parse.ts'
import type { WorkflowExpression, Extraction, Snippet } from '../rule.ts'
import { DOUBLE_QUOTED, offsetMap, SINGLE_QUOTED, VERBATIM } from './offsets.ts'

/** A `}}` inside one of the expression's strings does not end it. */
const EXPRESSION = /\$\{\{(?:'[^'\n]*'|[^'$])*?\}\}/g
const POSIX_SHELL = /^(?:\S*\/)?(?:env\s+)?(?:ba|da)?sh(?:\s|$)/

/** The `run:` blocks of a GitHub workflow or composite action that Bash or sh will run. */
export function workflowScripts(text: string): Extraction {
  const document = parseDocument(text, { prettyErrors: false })
  const [error] = document.errors
  if (error) return { start: error.pos[0], end: error.pos[1], cause: error.message }

  const get = getterFor(document)
  const root = document.contents
  const jobs = get(root, 'jobs')
  const owners = isMap(jobs) ? jobs.items.map(({ value }) => value) : [get(root, 'runs')]

  const scripts = owners.flatMap((job) => {
    const steps = get(job, 'steps')
    const defaultShell = get(job, 'defaults', 'run', 'shell') ?? get(root, 'defaults', 'run', 'shell')
    const systems = systemsOf(get(job, 'runs-on'), get(job, 'strategy'))
    return (isSeq(steps) ? steps.items : []).flatMap((step) => {
      const shell = get(step, 'shell') ?? defaultShell
      // Windows runners default to PowerShell. In a mixed matrix, a condition may keep a step to them.
      const posix = shell
        ? POSIX_SHELL.test(String(shell))
        : systems === 'unix' || (systems === 'mixed' && !get(step, 'if'))
      const run = get(step, 'run')
      return posix && isScalar(run) && typeof run.value === 'string' ? [run as Scalar<string>] : []
    })
  })
  // An alias leads to a script that is already listed.
  return [...new Set(scripts)].map((script) => snippetOf(script, text))
}

/** Follows keys through maps, and aliases on the way. */
function getterFor(document: Document): (from: unknown, ...keys: string[]) => unknown {
  const resolve = (node: unknown): unknown => (isAlias(node) ? node.resolve(document) : node)
  const child = (node: unknown, key: string): unknown => (isMap(node) ? resolve(node.get(key, true)) : undefined)
  return (from, ...keys) => keys.reduce(child, resolve(from))
}

function systemsOf(runsOn: unknown, strategy: unknown): 'unix' | 'windows' | 'mixed' {
  const label = JSON.stringify(runsOn ?? '')
  const labels = label.includes('${{') ? label + JSON.stringify(strategy ?? '') : label
  if (!/windows/i.test(labels)) return 'unix'
  return /ubuntu|linux|macos/i.test(labels) ? 'mixed' : 'windows'
}

function snippetOf(script: Scalar<string>, text: string): Snippet {
  const expressions: WorkflowExpression[] = []
  const source = script.value.replace(EXPRESSION, (expression, start: number) => {
    expressions.push({ start, end: start + expression.length, text: expression })
    return `\${${'_'.repeat(expression.length - 3)}}`
  })
  return { source, script: parse(source), expressions, fileOffset: fileOffsets(script, text) }
}

function fileOffsets({ value, type, range }: Scalar<string>, text: string): Snippet['fileOffset'] {
  const start = range![0]
  if (type === 'QUOTE_DOUBLE') return offsetMap(value, text, start + 1, DOUBLE_QUOTED)
  if (type === 'QUOTE_SINGLE') return offsetMap(value, text, start + 1, SINGLE_QUOTED)
  // A block's text starts on the line after its `|` or `>`.
  return offsetMap(value, text, type === 'PLAIN' ? start : text.indexOf('\n', start), VERBATIM)
}
