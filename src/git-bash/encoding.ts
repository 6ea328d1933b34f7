import type { Message } from '../text/message.ts'

/** ASCII in UTF-16 is a NUL after every character. The lists that `-z` and `-print0` print have far fewer. */
// oxlint-disable-next-line no-control-regex
const UTF_16 = /(?:[^\0]\0){6}/

/** Says how to read output that was not UTF-8. By now the host has decoded it, so the bytes themselves are lost. */
export function encodingHint(output: string): Message | undefined {
  if (output.includes('\0') && UTF_16.test(output)) {
    return {
      en: 'The output looks like UTF-16. To read it, add: 2>&1 | iconv -f UTF-16LE -t UTF-8',
      zh: '输出像是 UTF-16。要读取它，请加上：2>&1 | iconv -f UTF-16LE -t UTF-8',
    }
  }
  // A long output is cut to its tail, perhaps inside a character.
  if (output.includes('\uFFFD', 3)) {
    return {
      en: 'The output is not UTF-8. If it is text, add: 2>&1 | iconv -f CP936 -t UTF-8 (chcp.com names the code page).',
      zh: '输出不是 UTF-8。若它是文本，请加上：2>&1 | iconv -f CP936 -t UTF-8（代码页可用 chcp.com 查看）。',
    }
  }
  return undefined
}
