// What a heading or a line of prose in REVIEW.md makes of the list below it.

/** A `doubtful` list lies near the word "skip" and may mean something else, as under "Ignore style nits in". */
export type Section = 'skip' | 'doubtful' | 'sensitive' | 'criteria'

const SENSITIVE =
  /(?<!\b(non|not|case|less)[ -]|in)sensitive|high[ -]risk|critical (paths|files|code)|always review|never (skip|ignore)|(do not|don't) (skip|ignore)|(?<![非不])敏感|高风险|必须审查|始终审查/
const CRITERIA = /^(failure|what breaks|故障|失效)/

const SKIP_VERB = /\b(skip(ped)?|ignored?|excluded?|(do not|don't|never) review)\b|跳过|忽略|不审查|无需审查/g
/** Kinds of files that people skip. They may head a part of a skip list. */
const SKIPPED_KIND =
  /\b((auto-?)?generated|vendor(ed)?|third[ -]party|external|dependencies|build|built|compiled|output|artifacts?|fixtures?|snapshots?|lock ?files?|assets?|images?|binaries|docs|documentation|translations?|tests?|data|legacy)\b|自动|生成|第三方|依赖|构建|产物|快照|图片|文档|测试/g
/** Words that leave the meaning of such a title as it is. Any other word may change it. */
const FILLER =
  /\b(paths?|files?|folders?|director(y|ies)|globs?|patterns?|list|code|rules|these|they|the|all|following|below|to|be|is|are|can|should|please|and|or|of|entirely|completely|(from|in|during) (code )?reviews?)\b|以下|这些|路径|文件夹?|目录|列表|代码|的|和|请|\P{L}/gu

const QUALIFIER = /\b(always|never|except|unless|only|must|but|still|nits?|style|sensitive)\b|除|仅|只|但|必须|敏感/i

/** Whether the words after a glob only explain it, where "only style nits" would limit it. */
export const isSkipRemark = (remark: string): boolean => !QUALIFIER.test(remark)

const wordsOf = (text: string): string => text.toLowerCase().replace(/^\P{L}+/u, '')

function namesSkipList(title: string, inSkipList: boolean): boolean {
  const remark = /[(（].*/.exec(title)?.[0] ?? ''
  const words = title.replace(remark, '')
  const rest = words.replace(SKIP_VERB, ' ').replace(SKIPPED_KIND, ' ').replace(FILLER, '')
  return rest === '' && isSkipRemark(remark) && (inSkipList || words.search(SKIP_VERB) !== -1)
}

/** A heading that names no section stays in that of its parent. */
export function sectionTitled(heading: string, parent: Section | undefined): Section | undefined {
  const title = wordsOf(heading)
  if (SENSITIVE.test(title)) return 'sensitive'
  if (CRITERIA.test(title)) return 'criteria'
  if (namesSkipList(title, parent === 'skip')) return 'skip'
  return parent === 'skip' || title.search(SKIP_VERB) === 0 ? 'doubtful' : parent
}

/** A line in bold, or one that ends in a colon, is a heading to its author. Other prose can only cast doubt on a skip list. */
export function sectionAfter(prose: string, section: Section | undefined): Section | undefined {
  const isTitle = /^(\*\*|__|#).*(\*\*|__)$|[:：]\W*$|^#/.test(prose)
  if (isTitle) return sectionTitled(prose, section)
  if (section !== 'skip') return section
  const words = wordsOf(prose)
  const leadsOn = SENSITIVE.test(words) || !isSkipRemark(words) || /\breview\b|审查/.test(words.replace(SKIP_VERB, ''))
  return leadsOn && !namesSkipList(words, true) ? 'doubtful' : section
}
