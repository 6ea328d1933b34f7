import { readFileSync } from 'node:fs'

/** One script a line, with `⏎` for a line end. */
const scriptsIn = (name: string): string[] =>
  readFileSync(new URL(`fixtures/${name}.txt`, import.meta.url), 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => line.replaceAll('⏎', '\n'))

/** Scripts that are safe to run with a stand-in for git, and that leave nothing unknown. */
export const exactScripts = scriptsIn('exact')

/** Scripts for the parser alone. */
export const syntaxSamples = scriptsIn('syntax')
