// Agents edit files between commands all the time, so a changed file is not yet a loss. Words tell the two apart: they
// survive a formatter, a moved block and a small correction, and not an overwrite.

const wordsIn = (content: Buffer): string[] => content.toString('latin1').match(/[\w\x80-\xff]+/g) ?? []

/** The words of `words` that are left when each word of `others` cancels one. */
function without(words: readonly string[], others: readonly string[]): string[] {
  const counts = new Map<string, number>()
  for (const word of others) counts.set(word, (counts.get(word) ?? 0) + 1)
  return words.filter((word) => counts.set(word, (counts.get(word) ?? 0) - 1).get(word)! < 0)
}

/** Whether `later` still has at least half of what `work` added to `base`. */
export function carriesOn(later: Buffer, work: Buffer, base: Buffer = Buffer.alloc(0)): boolean {
  const baseWords = wordsIn(base)
  const added = without(wordsIn(work), baseWords)
  return without(added, without(wordsIn(later), baseWords)).length <= added.length / 2
}
