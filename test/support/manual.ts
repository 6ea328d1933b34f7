import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { execa } from 'execa'

export const checkout = fileURLToPath(new URL('../..', import.meta.url))

/** @param path From the project's root, such as `docs/ast.md`. */
export const readPage = (path: string): string => readFileSync(checkout + path, 'utf8')

export const codeBlocks = (page: string, language: string): string[] =>
  [...page.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => code!)

/** Runs a JavaScript example against the built package. The comments at its end say what it prints. */
export async function runExample(
  code: string,
  node = process.execPath,
): Promise<{ printed: string; promised: string }> {
  const { stdout } = await execa(node, ['--input-type=module'], { input: code, cwd: checkout })
  const comments = /(?:^\/\/ .*\n)+$(?![^])/m.exec(code)?.[0] ?? ''
  return { printed: stdout, promised: comments.replace(/^\/\/ /gm, '').trimEnd() }
}
