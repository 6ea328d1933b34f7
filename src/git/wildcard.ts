const TOKEN = /\[!?\]?[^\]]{0,64}\]|\\?./gsu

/** Matches as git matches a pathspec or a ref: `*` crosses slashes. It never backtracks past the last `*`. */
export function matchesWildcard(pattern: string, text: string): boolean {
  const tokens = pattern.match(TOKEN) ?? []
  const characters = [...text]
  let token = 0
  let retry: { token: number; at: number } | undefined
  for (let at = 0; at < characters.length;) {
    if (tokens[token] === '*') {
      retry = { token: ++token, at }
    } else if (token < tokens.length && matchesOne(tokens[token]!, characters[at]!)) {
      token++
      at++
    } else if (retry) {
      token = retry.token
      at = ++retry.at
    } else {
      return false
    }
  }
  return tokens.slice(token).every((rest) => rest === '*')
}

function matchesOne(token: string, character: string): boolean {
  if (token === '?') return true
  if (!token.startsWith('[') || token.length < 3) return token.replace(/^\\(?=.)/, '') === character
  const negated = /^\[[!^]/.test(token)
  const members = token.slice(negated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gsu)
  return [...members].some(([, low, high]) => character >= low! && character <= (high ?? low!)) !== negated
}

/** Where the refspec `source:destination` sends a ref that matches `source`: what one `*` took, the other gives. */
export function mapWildcard(source: string, destination: string, ref: string): string {
  const [head = '', tail = ''] = source.split('*')
  return destination.replace('*', () => ref.slice(head.length, ref.length - tail.length))
}
