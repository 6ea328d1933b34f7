import type { LintRule } from '../rule.ts'

/** Fields of an event in which an outsider can write any text. A `*` is an index or a filter. */
const EVENT_FIELDS = [
  '(?:issue|pull_request|discussion)\\.(?:title|body)',
  '(?:comment|review|review_comment|answer)\\.body',
  'pull_request\\.head\\.(?:ref|label|repo\\.(?:default_branch|description|homepage))',
  '(?:workflow_run\\.)?(?:head_commit|commits\\.\\*)\\.(?:message|(?:author|committer)\\.(?:name|email))',
  'workflow_run\\.(?:head_branch|display_title|pull_requests\\.\\*\\.head\\.ref)',
  'pages\\.\\*\\.(?:page_name|title)',
]
const FIELD = `github\\.(?:head_ref|event\\.(?:${EVENT_FIELDS.join('|')}))\\b`
const WHOLE_EVENT = 'tojson\\(\\s*github(?:\\.event(?:\\.(?:issue|pull_request|comment|head_commit|commits))?)?\\s*\\)'
const UNTRUSTED = new RegExp(`${FIELD}|${WHOLE_EVENT}`, 'i')

/** These give `true` or `false`, whatever text went in. */
const TESTS =
  /\b(?:contains|startsWith|endsWith)\((?:[^()]|\([^()]*\))*\)|[\w.*]+\s*[=!]=\s*[\w.*]*|![\w.*]+|[\w.*]+\s*&&/gi

export const untrustedExpression: LintRule = {
  id: 'untrusted-expression',
  level: 'error',
  check: ({ expressions }) =>
    expressions
      .filter(({ text }) => UNTRUSTED.test(valuesIn(text)))
      .map(({ start, end }) => ({
        start,
        end,
        message: {
          en: 'Outsiders write this text, and GitHub pastes it into the script, where it runs as code. Pass it through env: and use the variable in double quotes.',
          zh: '这段文本由外部人员控制，GitHub 会把它直接拼入脚本并当作代码执行。请通过 env: 传入，并在双引号中使用该变量。',
        },
      })),
}

/** The expression with every path in dotted form, and without what cannot reach its result. */
function valuesIn(expression: string): string {
  return expression
    .replace(/\[\s*'(\w+)'\s*\]/g, '.$1')
    .replace(/\[[^[\]]*\]/g, '.*')
    .replace(/'[^']*'/g, '')
    .replace(TESTS, '')
}
