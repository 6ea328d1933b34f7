// Both functions mark their cut with `…`, and never leave half of a surrogate pair.

export const keepStart = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).replace(/\p{Surrogate}$/u, '')}…` : text

export const keepEnd = (text: string, length: number): string =>
  text.length > length ? `…${text.slice(-length).replace(/^\p{Surrogate}/u, '')}` : text
