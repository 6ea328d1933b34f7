import { createHash } from 'node:crypto'
import { existsSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { publish } from './files.ts'

const RENEWED_AFTER_MS = 24 * 60 * 60 * 1000

export const textIdOf = (text: string): string => createHash('sha256').update(text).digest('hex')

/**
 * The texts of reviewed files, each stored once under its hash. Later rounds compare with them.
 * No verdict rests on them, so they are not flushed to disk, and one that is lost or damaged reads as unknown.
 */
export class TextStore {
  readonly folder: string
  readonly #ledger: string

  constructor(ledger: string) {
    this.#ledger = ledger
    this.folder = join(ledger, 'texts')
  }

  put(text: string): string {
    const id = textIdOf(text)
    const file = join(this.folder, id)
    if (this.get(id) === undefined) {
      if (existsSync(file)) rmSync(file, { force: true })
      publish(this.#ledger, join('texts', id), text, { durable: false })
    } else if (Date.now() - statSync(file).mtimeMs > RENEWED_AFTER_MS) {
      // Pruning goes by this date.
      utimesSync(file, new Date(), new Date())
    }
    return id
  }

  get(id: string): string | undefined {
    const file = join(this.folder, id)
    if (!existsSync(file)) return undefined
    const text = readFileSync(file, 'utf8')
    return textIdOf(text) === id ? text : undefined
  }
}
