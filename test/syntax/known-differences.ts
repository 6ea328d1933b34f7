/** Where the verdict is known to differ from that of Bash 5.2's `-n`. docs/ast.md lists the same. */
const DIFFERENCES = [
  // Bash 5.3's `${ command; }` is checked as a command, where 5.2 only looks for a brace.
  /\$\{[ \t\n|]/,
  // So is 5.3's empty command in the background.
  /(?:!|time)\s*&/,
  // Bash stops at these with no message and exit status 0.
  /\bfor\s*\(\((?![^;()]*;[^;()]*;[^;()]*\)\))|\[\[\s+(?:\S+\s+(?:&&|\|\|)\s+|!\s+)?\]\]/,
  // In `$[...]` Bash lets a parenthesis stay open.
  /\$\[[^\]]*\(/,
  // After `coproc name`, Bash wants a `]` for `word[`, as it does where an assignment may stand.
  /coproc\s+\S+\s+\w+\[/,
  // A heredoc with such a delimiter and no end is an error here, and only a warning from Bash.
  /<<-?[ \t]*[^\s]*(?:[`(]|\$['{[])/,
  // Reading a script, Bash adds a newline for a last backslash to escape. `bash -c` does not, and neither do we.
  /\\$/,
]

export const isKnownDifference = (source: string): boolean => DIFFERENCES.some((pattern) => pattern.test(source))
