import { display, endsWith, mapValue, templateOf, type Value } from '../analysis/index.ts'
import { hasGap, piecesOf } from '../analysis/template.ts'
import type { Message } from '../text/message.ts'
import type { CommitStyle } from './conventions.ts'
import { shorten } from './wording.ts'

const MADE_BY_GIT = ['Merge ', 'Revert "', 'Reapply "', 'fixup! ', 'squash! ', 'amend! ']

/** What `npm version` and its like write, and what `git merge --squash` and `git subtree` do. */
const MADE_BY_TOOLS =
  /^(?:v?\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$|Squashed (?:commit of the following:|'.+' (?:content|changes) from )|(?:Add|Split) '.+' (?:from|into) commit )/

const IGNORED_BY_COMMITLINT =
  /^(?:[Rr]e(?:vert|apply) |Merged .*(?:in|into) |Merged PR .*: |Automatic merge|Auto-merged .* into )/

const HEADER = /^([^\s():!]+)(?:\(((?:[^()]|\([^()]*\))+)\))?!?: +\S/
const TYPE = /^[a-z][a-z0-9_-]*$/
/** The start of a header, such as `feat(ap`. */
const HEADER_START = /^([^\s():!]*)(?:\([^()]*|(?:\([^()]+\))?!?(?:: *)?)$/
/** A header with wrong spacing, full-width punctuation or a capitalised type, such as `Fix ：x`. */
const NEAR_HEADER = /^([a-z][\w-]*) ?(?:[(（]([^()（）]*)[)）])? ?([!！]?) ?[:：]\s*(\S.*)$/is

export const COMMON_TYPES = [
  'build',
  'chore',
  'ci',
  'docs',
  'feat',
  'fix',
  'perf',
  'refactor',
  'revert',
  'style',
  'test',
]

/** What is wrong with a commit's first line. `maybe` when nothing certainly is, and its start is unknown. */
export function problemsOf(subject: Value, style: CommitStyle): readonly Message[] | 'maybe' {
  const text = templateOf(subject)
  if (text === '') return [{ en: 'The commit message is empty.', zh: '提交信息为空。' }]
  // Windows PowerShell's `>` writes UTF-16, and git refuses its NULs.
  if (text.includes('\0'))
    return [{ en: 'It is UTF-16 text. Save it as UTF-8.', zh: '它是 UTF-16 文本，请另存为 UTF-8。' }]
  if (style.ownForm || MADE_BY_GIT.some((start) => text.startsWith(start)) || MADE_BY_TOOLS.test(text)) return []
  if (style.byCommitlint && IGNORED_BY_COMMITLINT.test(text)) return []
  if (style.byCommitlint && /^\w+\(\)!?: /.test(text))
    return problemsOf(
      mapValue(subject, (all) => all.replace('()', '')),
      style,
    )

  const problems = [...headerProblems(subject, style), ...endingProblems(subject, style)]
  return problems.length === 0 && (hasGap(HEADER.exec(text)?.[1] ?? '') || !HEADER.test(text)) ? 'maybe' : problems
}

/** The subject with its slips of spelling fixed, if that is all that is wrong with it. No type is ever invented. */
export function fixSubject(subject: string, style: CommitStyle): string | undefined {
  const [, given = '', scope = '', breaking, summary = ''] = NEAR_HEADER.exec(subject) ?? []
  const listed = (style.types ?? COMMON_TYPES).find((type) => type.toLowerCase() === given.toLowerCase())
  // The dots of `cd ..` and `./...` are no full stop, and without them the subject says something else.
  if (/[ /]\.{1,3}$/.test(summary.trimEnd())) return undefined
  let end = summary.length
  while (/[\s.。]/.test(summary.charAt(end - 1))) end--
  const fixed = `${listed ?? given}${scope.trim() && `(${scope.trim()})`}${breaking ? '!' : ''}: ${summary.slice(0, end)}`
  return conforms(fixed, style) ? fixed : undefined
}

function conforms(subject: string, style: CommitStyle): boolean {
  return problemsOf({ kind: 'known', text: subject }, style).length === 0
}

/** Whether more than half of a history's subjects are Conventional Commits. */
export const mostlyConform = (subjects: readonly string[]): boolean =>
  subjects.filter((subject) => conforms(subject, {})).length > subjects.length / 2

function headerProblems(subject: Value, style: CommitStyle): Message[] {
  const [, type, scope] = HEADER.exec(templateOf(subject)) ?? []
  if (type !== undefined && !hasGap(type)) return [...typeProblems(type, style), ...scopeProblems(scope, style)]
  if (subject.kind === 'unknown' && mayBecomeHeader(subject.prefix, style)) return []
  return [
    { en: 'It does not have the form "type(scope): summary".', zh: '它不符合“type(scope): 摘要”的格式。' },
    ...allowedTypes(style),
  ]
}

function mayBecomeHeader(prefix: string, { types, anyTypeCase }: CommitStyle): boolean {
  if (MADE_BY_GIT.some((start) => start.startsWith(prefix))) return true
  const type = HEADER_START.exec(prefix)?.[1]
  if (type === undefined) return false
  if (!types) return TYPE.test(anyTypeCase ? type.toLowerCase() : type)
  return type === prefix ? types.some((listed) => listed.startsWith(type)) : types.includes(type)
}

function typeProblems(type: string, style: CommitStyle): Message[] {
  if (style.types ? style.types.includes(type) : TYPE.test(style.anyTypeCase ? type.toLowerCase() : type)) return []
  if (!style.types) {
    return [
      {
        en: 'Its type must be a lower-case English word, such as feat or fix.',
        zh: '类型必须是小写英文单词，如 feat 或 fix。',
      },
    ]
  }
  return [{ en: "Its type is not one of the project's.", zh: '其类型不在本项目允许的范围内。' }, ...allowedTypes(style)]
}

function allowedTypes({ types }: CommitStyle): Message[] {
  return types ? [{ en: `The types are ${types.join(', ')}.`, zh: `可用的类型：${types.join('、')}。` }] : []
}

function scopeProblems(
  scope: string | undefined,
  { scopes, requireScope, scopeDelimiters = [',', '/', '\\'] }: CommitStyle,
): Message[] {
  const listed = (name: string) => !scopes || hasGap(name) || scopes.includes(name.trim())
  // As in commitlint, a commit may name several scopes.
  const names = scopeDelimiters.reduce(
    (parts, delimiter) => parts.flatMap((part) => part.split(delimiter)),
    [scope ?? ''],
  )
  if (scope === undefined ? !requireScope : listed(scope) || names.every(listed)) return []
  const problem =
    scope === undefined
      ? { en: 'The project requires a scope.', zh: '本项目要求写明 scope。' }
      : { en: "Its scope is not one of the project's.", zh: '其 scope 不在本项目允许的范围内。' }
  return [
    problem,
    ...(scopes ? [{ en: `The scopes are ${scopes.join(', ')}.`, zh: `可用的 scope：${scopes.join('、')}。` }] : []),
  ]
}

function endingProblems(
  subject: Value,
  { maxHeaderLength: limit, allowFullStop, byCommitlint }: CommitStyle,
): Message[] {
  const problems: Message[] = []
  const ends = (tail: string) => endsWith(subject, tail) === 'yes'
  if (!allowFullStop && (ends('.') || ends('。')) && !(byCommitlint && ends('...'))) {
    problems.push({ en: 'It must not end with a full stop.', zh: '结尾不能有句号。' })
  }
  // UTF-16 units, as commitlint counts, so that what passes here passes its hook.
  const { length } = piecesOf(templateOf(subject)).join('')
  if (limit !== undefined && length > limit) {
    problems.push({
      en: `It has ${length} characters, and the project allows ${limit}.`,
      zh: `它有 ${length} 个字符，而本项目最多允许 ${limit} 个。`,
    })
  }
  return problems
}

/** Names the subject, unless it comes from a file on disk, which may hold a secret. */
export function introduce(subject: Value): Message {
  if (subject.fromDisk)
    return { en: "The subject, the file's first line, is refused.", zh: '提交标题（文件的第一行）不合规范。' }
  const text = shorten(display(subject))
  return { en: `The subject "${text}" is refused.`, zh: `提交标题“${text}”不合规范。` }
}
