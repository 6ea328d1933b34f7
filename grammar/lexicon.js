// Bash's spellings. grammar.js builds its rules from these, and wasm/generate turns them into the scanner's tables.

/** Where a command may start, each of these is itself or a syntax error, never a command's name. */
// oxfmt-ignore
export const reservedWords = [
  'if', 'then', 'elif', 'else', 'fi', 'for', 'select', 'in', 'while', 'until', 'do', 'done', 'case', 'esac',
  'function', 'coproc', '{', '}', '!', '[[', ']]',
]

/** After a pipe, `time` is the program of that name. */
export const keywords = [...reservedWords, 'time']

export const punctuation = ['(', ')', '[', ']', '))', ';', '"', '$"', '$(', '${', '$((', '$[', '<(', '>(']

export const fileOperators = ['<', '>', '>>', '>|', '<>', '<&', '>&', '&>', '&>>', '<<<']
export const heredocOperators = ['<<', '<<-']
export const caseTerminators = [';;', ';&', ';;&']

// oxfmt-ignore
export const operandOperators = [
  '-', ':-', '=', ':=', '+', ':+', '?', ':?', '#', '##', '%', '%%', '^', '^^', ',', ',,', '~', '~~', '@',
]

/** From the loosest binding to the tightest. The conditional `?:` binds between the assignments and `||`. */
export const arithmeticLevels = [
  { operators: [','] },
  { operators: ['=', '+=', '-=', '*=', '/=', '%=', '<<=', '>>=', '&=', '^=', '|='], fromRight: true },
  { operators: ['||'] },
  { operators: ['&&'] },
  { operators: ['|'] },
  { operators: ['^'] },
  { operators: ['&'] },
  { operators: ['==', '!='] },
  { operators: ['<', '>', '<=', '>='] },
  { operators: ['<<', '>>'] },
  { operators: ['+', '-'] },
  { operators: ['*', '/', '%'] },
  { operators: ['**'], fromRight: true },
]
export const prefixOperators = ['+', '-', '!', '~', '++', '--']

/** The tokens whose spelling reaches the typed tree. Each prefix of an operator must be a token too. */
export const operators = [
  ...new Set([
    ...fileOperators,
    ...heredocOperators,
    ...caseTerminators,
    ...operandOperators,
    ...arithmeticLevels.flatMap((level) => level.operators),
    ...prefixOperators,
    '|&',
    ':',
    '//',
    '/#',
    '/%',
  ]),
]

/** Plain words that are tokens of their own in a command, wherever the grammar has a place for them. */
export const commandWords = {
  // Only in the arguments of these does Bash read `name=(...)` as an array.
  _declaration_name: ['alias', 'declare', 'eval', 'export', 'let', 'local', 'readonly', 'typeset'],
  _time_posix: ['-p'],
  _time_options_end: ['--'],
}

/** The same inside `[[ ]]`. */
export const testWords = {
  _unary_test: [...'abcdefghknoprstuvwxzGLNORS'].map((letter) => `-${letter}`),
  _binary_test: ['=', '==', '!=', '-eq', '-ne', '-lt', '-le', '-gt', '-ge', '-nt', '-ot', '-ef'],
  _regex_test: ['=~'],
}

/** For error messages: each opening token, with a token that it may be waiting for. */
export const pairs = [
  ...waits(['if', 'elif'], 'then', 'fi'),
  ...waits(['else'], 'fi'),
  ...waits(['for', 'select', 'while', 'until'], 'do', 'done'),
  ...waits(['case'], 'in', 'esac', ')'),
  ...waits(['{'], '}'),
  ...waits(['[['], ']]'),
  ...waits(['(', '$(('], ')', '))'),
  ...waits(['[', '$['], ']'),
  ...waits(['${'], '}'),
  ...waits(['"', '$"'], '_string_close'),
  ...waits(['$(', '<(', '>('], '_substitution_close'),
  ...waits(['_brace_substitution_open'], '_brace_substitution_close'),
]

function waits(openers, ...closers) {
  return openers.flatMap((opener) => closers.map((closer) => ({ opener, closer })))
}

/** For error messages: the first entry whose tokens the parser all accepts says what it expected. */
export const expectations = [
  { accepts: ['if', 'word'], description: 'a command' },
  { accepts: ['if'], description: 'a compound command, such as { ...; }' },
  { accepts: ['word', ';'], description: 'a word or the end of the command' },
  { accepts: ['word'], description: 'a word' },
  { accepts: ['_unary_test'], description: 'a test' },
  { accepts: ['_binary_test'], description: 'a test operator or "]]"' },
  { accepts: ['_test_operand'], description: 'an operand' },
  { accepts: ['_regex_text'], description: 'a regular expression' },
  { accepts: ['clause_separator'], description: 'three clauses between ";"' },
  { accepts: ['&'], description: 'the end of the command' },
  { accepts: [], description: 'the rest of the command' },
]

const blanks = ' \t\n'
const quotes = '\'"`'
const quoting = `${quotes}$\\`
const specialParameters = '@*#?$!-'
const digits = '0123456789'
const name = `${digits}_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ`

const arithmeticAtom = `${name}#@`

const ascii = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code))
const allBut = (members) => ascii.filter((character) => !members.includes(character)).join('')

export const characterSets = {
  digits,
  name,
  quotes,
  arithmetic_atom: arithmeticAtom,
  special_parameters: specialParameters,
  after_dollar: `${name}${specialParameters}({[\\`,
  after_dollar_openers: `({['"`,
  command_ends: ';&)\n',
  // Where a token starts with one of these, it is no word.
  token_starts: '\0\n#;&|()<>',
  // `<` and `>` end a word too, unless they open a process substitution.
  word_ends: `${blanks};&|()`,
  metacharacters: `${blanks};&|()<>`,
  // These are for zsh: `;|`, `${=name}`, `${(j:,:)name}` and `$name:t`.
  after_semicolon: ';&|',
  short_flags: '=~^+',
  flags_with_text: 'jslrIZ_g',
  modifiers: 'aAcehlPqQrtu',
}

/** The characters at which a run of text stops for a closer look. NUL is in each, since it marks the input's end. */
export const stops = {
  digits: allBut(digits),
  name: allBut(name),
  arithmetic_atom: allBut(arithmeticAtom),
  word: `${blanks};&|()<>${quoting}?*+@!`,
  command_text: `${blanks};&|()<>${quoting}`,
  regex: `${blanks};&()<>${quoting}`,
  operand: `}<>${quoting}`,
  pattern: `}/<>${quoting}`,
  offset: `}:${quoting}`,
  group: `()<>${quoting}`,
  plain_subscript: `]${blanks};&|()<>${quoting}?*+@!`,
  simple_subscript: `]${blanks};&|()<>${quotes}\\`,
  subscript: `[]${quoting}`,
  faulty_arithmetic: `()];${quoting}`,
  string: '"`$\\',
  heredoc: '`$\\',
  raw_string: "'",
  ansi_c_string: "'\\",
  backquoted: '`\\',
  line: '\n',
  continued_line: '\n\\',
  brackets: `()[]{}${quoting}`,
}
