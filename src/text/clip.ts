// A cut in a text is marked with `…`, and never leaves half of a surrogate pair.

export const keepStart = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).replace(/\p{Surrogate}$/u, '')}…` : text

export const keepEnd = (text: string, length: number): string =>
  text.length > length ? `…${text.slice(-length).replace(/^\p{Surrogate}/u, '')}` : text

/** `a, b (+3)`, which needs no translation. `total` is for a list that has been cut already. */
export const listFirst = (items: readonly string[], shown: number, total = items.length): string =>
  items.slice(0, shown).join(', ') + (total > shown ? ` (+${total - shown})` : '')
