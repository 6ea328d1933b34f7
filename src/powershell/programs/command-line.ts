import type { Template } from '../../analysis/template.ts'

// On Windows a program gets one line of text, and splits it into arguments itself.

/** Splits a line as Microsoft's C runtime does. */
export function splitCommandLine(line: Template): Template[] {
  const args: Template[] = []
  let current: Template | undefined
  let inQuotes = false
  const tokens = line.match(/\\+"?|"|[ \t]+|[^\\" \t]+/g) ?? []
  for (let nth = 0; nth < tokens.length; nth++) {
    const token = tokens[nth]!
    if (!inQuotes && (token[0] === ' ' || token[0] === '\t')) {
      if (current !== undefined) args.push(current)
      current = undefined
    } else if (!token.endsWith('"')) current = (current ?? '') + token
    else {
      // Before a quote, two backslashes give one, and one left over makes the quote plain.
      const backslashes = token.length - 1
      current = (current ?? '') + '\\'.repeat(backslashes >> 1)
      if (backslashes % 2 === 1) current += '"'
      else if (inQuotes && tokens[nth + 1] === '"') current += tokens[++nth]
      else inQuotes = !inQuotes
    }
  }
  return current === undefined ? args : [...args, current]
}

/** An argument as PowerShell 5.1 puts it on the line: between quotes if it has a loose blank, and never escaped. */
export function legacySpelling(text: Template): Template {
  let inQuotes = false
  for (const [token] of text.matchAll(/(?<!\\)"|\s/g)) {
    if (token === '"') inQuotes = !inQuotes
    else if (!inQuotes) return `"${text.replace(/(?<!\\)\\+$/, '$&$&')}"`
  }
  return text
}
