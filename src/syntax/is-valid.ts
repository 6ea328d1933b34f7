import { RECORD_SIZE, theCore } from './core.ts'
import { Entry, Kind } from './kinds.generated.ts'
import { MAX_SOURCE_LENGTH, parse } from './parse.ts'

/** Whether the source is free of syntax errors. It is quicker than `parse`, since it builds no tree for one that is. */
export function isValid(source: string): boolean {
  const isPlainlyValid = typeof source === 'string' && source.length <= MAX_SOURCE_LENGTH && readsCleanly(source)
  return isPlainlyValid || parse(source).errors.length === 0
}

/** Whether the core finds no fault, and the end of every heredoc. */
function readsCleanly(source: string): boolean {
  const core = theCore()
  core.isZsh = false
  let openHeredocs = 0
  for (let batch = core.start(source, 0, Entry.Script); ; batch = core.resume()) {
    const { records } = core
    for (let at = 0, last = Math.abs(batch) * RECORD_SIZE; at < last; at += RECORD_SIZE) {
      const kind: Kind = records[at]!
      if (kind > Kind.Skipped || kind === Kind.Comment) continue
      if (kind === Kind.HeredocBody || kind === Kind.QuotedHeredocBody) openHeredocs++
      else if (kind === Kind.HeredocEnd) openHeredocs--
      else return false
    }
    if (batch >= 0) return openHeredocs === 0
  }
}
