import { readFileSync } from 'node:fs'
import { digest } from '../repo/digest.ts'
import { getOrInsert } from '../text/get-or-insert.ts'

const FOLDER = new URL('../../prompts/', import.meta.url)

const files = new Map<string, string>()

export function promptFile(name: string): string {
  return getOrInsert(files, name, () => readFileSync(new URL(name, FOLDER), 'utf8').trim())
}

/** Fills the `{{slots}}` of a prompt in one pass, so that braces in a value stay text. */
export function fillPrompt(name: string, slots: Readonly<Record<string, string>>): string {
  return promptFile(name).replace(/\{\{(\w+)\}\}/g, (_, slot: string) => {
    if (slots[slot] === undefined) throw new Error(`prompts/${name} has an unknown slot "${slot}".`)
    return slots[slot]
  })
}

/** Sets untrusted text between two lines that it cannot hold, since they bear its hash. The same text gets the same. */
export function fenced(text: string): string {
  const fence = `<<<data ${digest(text, 24)}>>>`
  return `${fence}\n${text}\n${fence}`
}
