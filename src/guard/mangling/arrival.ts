// Faults that show in a text as it arrives, whichever shell passed it.
import type { Message } from '../../text/message.ts'

export interface Garbling {
  readonly message: Message
  /** The text as it was meant, where that is plain. */
  readonly mend?: (text: string) => string
}

/** A code span or a quoted word, in which `\n` is what the text is about; or else a run of `\n` within a line. */
const ESCAPED_BREAKS = /(?<!`)`[^`]{1,200}`(?!`)|(?<!\w)'[^'\s]{1,80}'|"[^"\s]{1,80}"|(?:(?:\\r)?\\n)+/g
const WINDOWS_PATH = /(?:\b[A-Za-z]:|%|\\[^n\s]\S*|^\.{1,2})$/
const NAME_WITH_N = /^(?:(?:node|new|name|note|net|next|nul|npm|npx|nvm|nginx|native|nested|nuget|num|nav)|n\w*[./]\w)/

/** Whether the `\n` at this place parts two lines. In "treat \n as" it stands free, and in `src\new` it starts a name. */
function isLineBreak(text: string, start: number, run: string): boolean {
  const before = text
    .slice(Math.max(0, start - 40), start)
    .split(' ')
    .at(-1)!
  const after = text.slice(start + run.length, start + run.length + 24)
  if (!run.startsWith('\\') || !/[^\\(/[]$/.test(before)) return /^(?:- |#+ )/.test(after) && run.length > 2
  if (run.length > 2) return !/^[,.;)]/.test(after)
  if (WINDOWS_PATH.test(before)) return false
  if (/[.:;!?]$/.test(before) || /^(?:$| *[-*] )/.test(after)) return true
  const isExample = before.length === 1 && /^\w\b/.test(after)
  return !isExample && !/^[\s,.;)/\\]/.test(after) && !NAME_WITH_N.test(`n${after}`)
}

const ESCAPED_NEWLINES: Garbling = {
  message: {
    en: String.raw`"\n" arrives as a backslash and an n, so the text is one long line. Write real line breaks.`,
    zh: String.raw`“\n”会原样变成反斜杠和字母 n，整段文本将挤在一行。请使用真正的换行。`,
  },
  mend: (text) =>
    text.replace(ESCAPED_BREAKS, (found) => (found.startsWith('\\') ? found.replace(/(?:\\r)?\\n/g, '\n') : found)),
}

const HERE_STRING: Garbling = {
  message: {
    en: `This shell has no PowerShell here-string, so the text arrives with an "@" line at each end.`,
    zh: '此 shell 没有 PowerShell 的 here-string，文本首尾会各多出一行“@”。',
  },
  mend: (text) => text.replace(/^@\r?\n|\r?\n@$/g, ''),
}

const NEEDLESS_ESCAPES: Garbling = {
  message: {
    en: 'Backticks need no escape in single quotes or a quoted heredoc, so the backslashes would be published. Remove them.',
    zh: '单引号或带引号的 heredoc 中的反引号无需转义，反斜杠会被原样发布。请去掉它们。',
  },
  mend: (text) => text.replaceAll('\\`', '`'),
}

const UNEXPANDED: Garbling = {
  message: {
    en: 'The "$(cat ...)" is quoted so that it does not run, and would be published as it stands. Put it in double quotes.',
    zh: '“$(cat ...)”被引号保护而不会执行，将被原样发布。请改用双引号。',
  },
}

const FILE_NOT_READ: Garbling = {
  message: {
    en: 'This option takes the text itself, so the name of the file would be published. Use -F, which reads a file.',
    zh: '此选项接受的是文本本身，发布的将是文件名。请改用读取文件的 -F。',
  },
}

export function garblingOf(text: string, inFile: boolean): Garbling | undefined {
  if (/^@\r?\n/.test(text)) return HERE_STRING
  if (/^\$\(cat [^\n]*(?:\n|\)$)/.test(text)) return UNEXPANDED
  if (!inFile && /^(?:@?-|@[\w./-]*\.(?:md|txt)|@\.?\/\S+)$/.test(text)) return FILE_NOT_READ
  if (/\\`[^`\s][^`\n]{0,200}\\`/.test(text) && !/(?<!\\)`/.test(text)) return NEEDLESS_ESCAPES
  // A writer who makes real line breaks means any `\n` beside them.
  if (!text.includes('\\n') || text.trimEnd().includes('\n')) return undefined
  const runs = [...text.trimEnd().matchAll(ESCAPED_BREAKS)]
  return runs.some(({ 0: run, index }) => isLineBreak(text, index, run)) ? ESCAPED_NEWLINES : undefined
}
