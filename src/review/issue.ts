import { Failure } from '../text/failure.ts'
import { fenced, fillPrompt } from './prompts.ts'

const MAX_LENGTH = 8000

const KEYWORDS = [
  [
    'bug',
    /\b(bugs?|crash\w*|errors?|exception|fail\w*|broken|regression|hangs?|incorrect|wrong|(does ?n[o'’]t|not) work\w*)\b|错误|报错|崩溃|失败|异常|无法|闪退|卡死|故障/i,
  ],
  [
    'feature',
    /\b(feat(ure)?|request|proposal|enhancement|add|allow|support|would be (nice|great))\b|功能|建议|希望|支持|新增|需求/i,
  ],
] as const

const kindOf = (text: string) => KEYWORDS.find(([, words]) => words.test(text))?.[0]

/** Guesses what a report is, and writes the prompt to triage it. Nothing is run or posted. */
export function triageIssue(title: string, body = '') {
  if (title.trim() === '') throw new Failure({ en: 'The title is blank.', zh: '标题为空。' })
  const text = `${title}\n\n${body}`.trim()
  const report = text.slice(0, MAX_LENGTH)
  const kind = kindOf(title.slice(0, MAX_LENGTH)) ?? kindOf(report) ?? 'question'
  const prompt = fillPrompt('issue.md', { kind, report: fenced(report) })
  return { kind, truncated: text.length > MAX_LENGTH, prompt }
}
