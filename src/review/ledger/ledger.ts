import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, sep } from 'node:path'
import { z } from 'zod'
import { codeOf } from '../../repo/system.ts'
import { Failure, messageOf } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import { publish } from './files.ts'
import { LEDGER_VERSION, LedgerEvent } from './records.ts'
import { LedgerState } from './state.ts'
import { TextStore } from './texts.ts'

const RECORD_NAME = /^\d{8}\.json$/

const nameOf = (seq: number): string => `${String(seq).padStart(8, '0')}.json`

/** A gap or a bad record. Nothing is repaired or overwritten, and no review passes until a person has looked. */
export class DamagedLedger extends Failure {}

/**
 * Numbered, immutable records, whose fold is the state of a repository's reviews.
 * Its methods are synchronous, so that within a process nothing comes between a decision and its record.
 */
export class Ledger {
  readonly folder: string
  readonly texts: TextStore
  readonly #log: string
  #state = new LedgerState()
  #last = { seq: 0, text: '' }

  constructor(folder: string) {
    this.folder = folder
    this.#log = join(folder, 'log')
    this.texts = new TextStore(folder)
  }

  /** The present state, after a check for gaps. Records that this object has folded before are not read again. */
  read(): LedgerState {
    const names = existsSync(this.#log) ? readdirSync(this.#log).filter((name) => RECORD_NAME.test(name)) : []
    if (names.length < this.#last.seq) this.#forget()
    this.#catchUp()
    const stray = names.find((name) => parseInt(name, 10) > this.#last.seq)
    if (stray) {
      throw this.#damage(this.#last.seq + 1, {
        en: `it is missing, though ${stray} exists`,
        zh: `它已丢失，而 ${stray} 仍在`,
      })
    }
    return this.#state
  }

  /** The present state, from a new reading of every record. */
  audit(): LedgerState {
    return new Ledger(this.folder).read()
  }

  /**
   * Records the event that `decide` returns, if any. When another process gets in first, `decide` is asked again with
   * the newer state. It may throw to refuse. Once this returns, the record survives the death of any process.
   */
  append(decide: (state: LedgerState) => LedgerEvent | undefined): LedgerState {
    if (this.#last.seq === 0) this.read()
    for (;;) {
      this.#catchUp()
      const event = decide(this.#state)
      if (!event) return this.#state
      const seq = this.#last.seq + 1
      const record = { version: LEDGER_VERSION, seq, at: new Date().toISOString(), ...LedgerEvent.parse(event) }
      if (publish(this.folder, join('log', nameOf(seq)), `${JSON.stringify(record)}\n`, { durable: true })) {
        this.#catchUp()
        return this.#state
      }
    }
  }

  #forget(): void {
    this.#state = new LedgerState()
    this.#last = { seq: 0, text: '' }
  }

  #catchUp(): void {
    // The folder may have been moved aside or replaced since the last look.
    if (this.#last.seq > 0 && this.#textOf(this.#last.seq) !== this.#last.text) this.#forget()
    for (let seq = this.#last.seq + 1; ; seq++) {
      const text = this.#textOf(seq)
      if (text === undefined) return
      try {
        this.#state.apply(eventOf(text, seq))
      } catch (error) {
        throw this.#damage(seq, messageOf(error))
      }
      this.#last = { seq, text }
    }
  }

  #textOf(seq: number): string | undefined {
    try {
      return readFileSync(this.#log + sep + nameOf(seq), 'utf8')
    } catch (error) {
      if (['ENOENT', 'ENOTDIR'].includes(codeOf(error))) return undefined
      throw this.#damage(seq, messageOf(error))
    }
  }

  #damage(seq: number, cause: Message): DamagedLedger {
    return new DamagedLedger({
      en: `The review ledger's record ${nameOf(seq)} cannot be used: ${cause.en}. It was left as it is. Restore it, or move ${this.folder} aside to start afresh.`,
      zh: `审查记录 ${nameOf(seq)} 无法使用：${cause.zh}。记录未作改动。请恢复它，或移走 ${this.folder} 重新开始。`,
    })
  }
}

function eventOf(text: string, seq: number): LedgerEvent {
  const record = JSON.parse(text)
  if (record?.version !== LEDGER_VERSION) {
    throw new Failure({
      en: `its version is ${record?.version}, not ${LEDGER_VERSION}`,
      zh: `其版本是 ${record?.version}，不是 ${LEDGER_VERSION}`,
    })
  }
  if (record.seq !== seq) {
    throw new Failure({ en: `it calls itself number ${record.seq}`, zh: `其内部编号是 ${record.seq}` })
  }
  const { data, error } = LedgerEvent.safeParse(record)
  if (error) throw new Error(z.prettifyError(error))
  return data
}
