// Bash 5.2, with the `${ command; }` of 5.3. The grammar is LR(1): it has no conflicts, so wasm/core.c can run its
// tables without tree-sitter's runtime. Every token comes from the scanner, which knows its context from the tokens
// that the parser accepts next. That is why each kind of text has a token of its own.
// The rules in `zsh` below start with tokens that only wasm/zsh.h gives, so a Bash script never reaches them.
import * as lexicon from './lexicon.js'

/** Scanner tokens that share a public name. Each has one alias everywhere, so the tables need no alias sequences. */
const named = (name) => (token) => alias(token, sym(name))
const word = named('word')
const text = named('text')
const concatenation = named('concatenation')
const unparsed = named('unparsed')

const operator = (...spellings) => field('operator', spellings.length > 1 ? choice(...spellings) : spellings[0])
const lineBreaks = ($) => optional($._newlines)

/** Text in which brackets of one kind nest, as they do in `a[b[1]]` or `@(a|(b))`. */
const nesting = ($, textToken, nested) => choice(text(textToken), $._quoting, nested)
const brackets = ($, content) => seq(text($._text_open), repeat(content), text($._text_close))

/** Bash has no delimiter for a word, so the scanner ends each with an empty token. */
const restOfWord = ($) => seq(optional($._parts), $._word_end)

const shortBody = ($) => alias($._short_body, $.block)
const loopVariables = ($) => seq(field('variable', $._word), repeat(word($._next_variable)))
const listInParentheses = ($) => field('items', alias($._list_in_parentheses, $.word_list))

const commands = {
  // The second form is where wasm/core.c starts when it reads the expansions in a heredoc's body.
  program: ($) =>
    choice(
      seq(repeat(seq(optional($._line), $._newline)), optional($._line)),
      seq($._heredoc_entry, repeat(choice($.heredoc_content, $._expansion))),
    ),

  // Bash runs a script line by line, so a complete line is what survives an error further on.
  _line: ($) => choice($._statement, $._line_start, seq($._line_start, $._statement)),
  _line_start: ($) => seq(optional($._line_start), choice(seq($._statement, ';'), $.background)),

  _newlines: ($) => seq(optional($._newlines), $._newline),
  _terminated: ($) => repeat1(seq(choice(seq($._statement, choice(';', $._newline)), $.background), lineBreaks($))),
  // Where a closing keyword follows. A compound command needs no separator before one: `if (a) then`, `{ { a; } }`.
  _closed: ($) => choice($._terminated, seq(optional($._terminated), $._statement, $._before_keyword)),
  _statements: ($) => choice($._terminated, seq(optional($._terminated), $._statement)),
  block: ($) => seq(lineBreaks($), choice($._closed, $._empty)),

  _statement: ($) => choice($._pipeline, $.list),
  background: ($) => seq($._statement, '&'),
  list: ($) => $._list,
  _list: ($) => seq(choice($._pipeline, $._list), operator('&&', '||'), lineBreaks($), $._pipeline),

  _pipeline: ($) => choice($._command, $.pipeline, $.negated_command, $.timed_command),
  pipeline: ($) => $._pipes,
  _pipes: ($) => seq(choice($._command, $._pipes), operator('|', '|&'), lineBreaks($), $._command),
  negated_command: ($) => seq('!', choice($._pipeline, $._nothing)),
  timed_command: ($) =>
    seq(
      'time',
      optional(alias($._time_posix, $.time_option)),
      optional($._time_options_end),
      choice($._pipeline, $._nothing),
    ),

  _command: ($) => choice($.command, $._redirectable, $.function_definition, $.anonymous_function, $.coprocess),
  command: ($) => choice($._prefix, $._call, $._declaration),
  _prefix: ($) => seq(optional($._prefix), choice($.variable_assignment, $._redirect)),
  _call: ($) =>
    choice(
      seq(optional($._prefix), field('name', $._command_name)),
      seq($._call, field('argument', $._word)),
      seq(choice($._call, $._declaration), $._redirect),
    ),
  _command_name: ($) => choice($._word, $.subscripted_word),
  _declaration: ($) =>
    choice(
      seq(optional($._prefix), field('name', word($._declaration_name))),
      seq($._declaration, field('argument', choice($._word, concatenation($._array_argument)))),
    ),

  function_definition: ($) =>
    seq(
      choice(
        seq(field('name', choice($._command_name, word($._declaration_name))), '(', ')'),
        seq('function', field('name', $._word), optional(seq('(', ')'))),
      ),
      lineBreaks($),
      field('body', choice($._redirectable, shortBody($))),
    ),
  coprocess: ($) =>
    seq(
      'coproc',
      choice(field('body', $.command), seq(optional(field('name', $._word)), field('body', $._redirectable))),
    ),

  _redirect: ($) => choice($.file_redirect, $.heredoc_redirect),
  file_redirect: ($) =>
    seq(
      optional(field('descriptor', $.file_descriptor)),
      operator(...lexicon.fileOperators),
      field('destination', $._word),
    ),
  heredoc_redirect: ($) =>
    seq(
      optional(field('descriptor', $.file_descriptor)),
      operator(...lexicon.heredocOperators),
      field('delimiter', $._word),
    ),
}

const compounds = {
  _redirectable: ($) => choice($._compound, $.redirected_statement),
  redirected_statement: ($) => seq(field('body', $._compound), repeat1($._redirect)),
  _compound: ($) =>
    choice(
      $.subshell,
      $.compound_statement,
      $.if_statement,
      $.while_statement,
      $.for_statement,
      $.c_style_for_statement,
      $.case_statement,
      $.test_command,
      $.arithmetic_command,
      $.repeat_statement,
      $.always_statement,
    ),

  subshell: ($) => seq('(', lineBreaks($), choice($._statements, $._empty), ')'),
  compound_statement: ($) => seq('{', field('body', $.block), '}'),

  if_statement: ($) =>
    choice(
      seq($.if_clause, repeat($.elif_clause), optional(seq('else', field('alternative', $.block))), 'fi'),
      $._short_if_statement,
    ),
  if_clause: ($) => seq('if', $._branch),
  elif_clause: ($) => seq('elif', $._branch),
  _branch: ($) => seq(field('condition', $.block), 'then', field('body', $.block)),

  while_statement: ($) => seq(choice('while', 'until'), field('condition', $.block), choice($._do_group, $._zsh_body)),
  for_statement: ($) =>
    choice(
      seq(
        choice('for', 'select'),
        loopVariables($),
        choice(
          $._do_group,
          seq(optional(seq(lineBreaks($), field('items', $.word_list))), $._separator, $._loop_body),
          seq(listInParentheses($), optional($._separator), $._loop_body),
        ),
      ),
      seq($._foreach, loopVariables($), listInParentheses($), field('body', $.block), $._foreach_end),
    ),
  word_list: ($) => seq('in', repeat($._word)),
  c_style_for_statement: ($) =>
    seq(
      'for',
      $._double_parenthesis,
      optional(field('initializer', $._arithmetic)),
      $.clause_separator,
      optional(field('condition', $._arithmetic)),
      $.clause_separator,
      optional(field('update', $._arithmetic)),
      '))',
      optional($._separator),
      $._loop_body,
    ),
  _separator: ($) => choice(seq(';', lineBreaks($)), $._newlines),
  _loop_body: ($) => choice($._do_group, seq('{', field('body', $.block), '}'), shortBody($)),
  _do_group: ($) => seq('do', field('body', $.block), 'done'),

  case_statement: ($) =>
    seq(
      'case',
      field('value', $._word),
      lineBreaks($),
      'in',
      lineBreaks($),
      repeat(seq($.case_item, lineBreaks($))),
      optional(alias($._last_case_item, $.case_item)),
      'esac',
    ),
  case_item: ($) =>
    seq($._patterns, lineBreaks($), optional($._statements), field('terminator', choice(...lexicon.caseTerminators))),
  _last_case_item: ($) => seq($._patterns, lineBreaks($), optional($._closed)),
  _patterns: ($) => seq(optional('('), field('pattern', $._word), repeat(seq('|', field('pattern', $._word))), ')'),
}

const words = {
  _word: ($) => choice($.word, $.concatenation),
  concatenation: ($) => seq($._parts, $._word_end),
  _parts: ($) => seq(optional($._parts), choice($.text, $._quoting, $.process_substitution, $.extglob_pattern)),
  _quoting: ($) => choice($.escape_sequence, $.raw_string, $.ansi_c_string, $.string, $._expansion),

  string: ($) => seq(choice('"', '$"'), optional($._string_parts), alias($._string_close, '"')),
  _string_parts: ($) => seq(optional($._string_parts), choice($.string_content, $._expansion)),

  extglob_pattern: ($) => seq($.extglob_operator, '(', repeat($._group_part), ')'),
  _group_part: ($) => choice(nesting($, $._group_text, $._group), $.process_substitution),
  _group: ($) => brackets($, $._group_part),

  variable_assignment: ($) => seq(field('name', $.variable_name), optional($.subscript), $._assigned),
  _assigned: ($) =>
    seq(operator('=', '+='), choice(field('value', choice($._word, concatenation($._array_word))), $._word_end)),
  subscript: ($) => seq('[', repeat($._subscript_part), ']'),
  _subscript_part: ($) => nesting($, $._subscript_text, $._inner_subscript),
  _inner_subscript: ($) => brackets($, $._subscript_part),
  // Where an assignment may stand, Bash reads `a[b c]` as one word even when no `=` follows.
  subscripted_word: ($) => seq($.variable_name, $.subscript, restOfWord($)),

  array: ($) =>
    seq('(', repeat(choice($._word, $.keyed_element, alias($._bracketed_word, $.subscripted_word), $._newline)), ')'),
  keyed_element: ($) => seq($.subscript, operator('=', '+='), choice(field('value', $._word), $._word_end)),
  _bracketed_word: ($) => seq($.subscript, restOfWord($)),
  _array_word: ($) => seq($.array, restOfWord($)),
  _array_argument: ($) => seq(text($._array_name), $.array, restOfWord($)),
}

const expansions = {
  _expansion: ($) =>
    choice(
      $.simple_expansion,
      $.subscripted_expansion,
      $.expansion,
      $.command_substitution,
      $.brace_substitution,
      $.deferred_substitution,
      $.arithmetic_expansion,
    ),

  command_substitution: ($) => seq('$(', $._substituted),
  process_substitution: ($) => seq(choice('<(', '>('), $._substituted),
  _substituted: ($) => seq(lineBreaks($), optional($._statements), alias($._substitution_close, ')')),
  brace_substitution: ($) =>
    seq(
      alias($._brace_substitution_open, '${'),
      optional('|'),
      lineBreaks($),
      optional($._closed),
      alias($._brace_substitution_close, '}'),
    ),

  // Bash only looks for the closing brace as it parses, so whatever else it holds is a fault and no syntax error.
  expansion: ($) =>
    seq(
      '${',
      choice(
        seq($._parameter, optional(choice($._operation, unparsed($._bad_substitution)))),
        unparsed($._bad_substitution),
      ),
      '}',
    ),
  _parameter: ($) =>
    seq(
      optional($.parameter_flags),
      choice(
        seq(optional(field('prefix', choice('#', '!'))), field('name', $.variable_name)),
        seq($._nested, choice($._expansion, $.string)),
      ),
      optional($.subscript),
    ),
  _operation: ($) => {
    const operand = optional(field('operand', $.operand))
    const pattern = field('operand', $.pattern)
    const second = (separator) => optional(seq(separator, optional(field('second', $.operand))))
    return choice(
      seq(operator(...lexicon.operandOperators), operand),
      seq(operator('/', '/#', '/%'), optional(pattern), second('/')),
      // After `//` a third slash is the pattern, not its end.
      seq(operator('//'), optional(seq(pattern, second('/')))),
      seq(operator(':'), optional(field('operand', $.offset)), second(':')),
      seq(operator('*'), optional(unparsed($._bad_substitution))),
    )
  },
  operand: ($) => repeat1($._operand_part),
  _operand_part: ($) => choice(text($._operand_text), $._quoting, $.process_substitution),
  pattern: ($) => repeat1(choice(text($._pattern_text), $._quoting, $.process_substitution)),
  offset: ($) => repeat1(choice(text($._offset_text), $._quoting)),
  _bad_substitution: ($) => seq($._parameter_fault, repeat($._operand_part)),
}

const tests = {
  test_command: ($) => seq('[[', $._test, ']]'),
  _test: ($) =>
    choice(
      $._test_word,
      $.unary_test,
      $.binary_test,
      $.negated_test,
      $.logical_test,
      seq('(', $._test, ')'),
      // `bash -n` accepts `[[ ]]` and `[[ a && ]]`, though Bash cannot run them.
      unparsed($._gap),
    ),
  _gap: ($) => prec(0, $._missing),
  _test_word: ($) => choice(word($._test_operand), $.concatenation),
  unary_test: ($) => seq(operator(alias($._unary_test, $.test_operator)), field('operand', $._test_word)),
  binary_test: ($) =>
    seq(
      field('left', $._test_word),
      choice(
        seq(operator(alias($._binary_test, $.test_operator), '<', '>'), field('right', $._test_word)),
        seq(operator(alias($._regex_test, $.test_operator)), field('right', $.regex)),
      ),
    ),
  regex: ($) => seq(repeat1(choice(nesting($, $._regex_text, $._group), $.process_substitution)), $._word_end),
  negated_test: ($) => prec(3, seq('!', field('operand', $._test))),
  logical_test: ($) =>
    choice(
      ...['||', '&&'].map((spelling, level) =>
        prec.left(level + 1, seq(field('left', $._test), operator(spelling), field('right', $._test))),
      ),
    ),
}

/** Even numbers, which leave room for the conditional between the second level and the third. */
const binding = (level) => 2 * (level + 1)
const CONDITIONAL = binding(1) + 1
const UNARY = binding(lexicon.arithmeticLevels.length)

// Bash evaluates arithmetic after expanding it, and only counts parentheses as it parses. These rules therefore accept
// any balanced text: from the first token that does not fit, the rest is `unparsed`.
const arithmetic = {
  arithmetic_command: ($) => seq($._double_parenthesis, optional($._arithmetic), '))'),
  // Two tokens, because the scanner must look to the closing parentheses to tell `((` from `( (`.
  _double_parenthesis: ($) => seq(alias($._arithmetic_open, '('), '('),
  arithmetic_expansion: ($) =>
    choice(seq('$((', optional($._arithmetic), '))'), seq('$[', optional($._arithmetic), ']')),

  _arithmetic: ($) =>
    choice(
      $.number,
      $.variable,
      concatenation($._arithmetic_word),
      $.unary_expression,
      $.postfix_expression,
      $.binary_expression,
      $.ternary_expression,
      seq('(', $._arithmetic, ')'),
      unparsed($._bad_arithmetic),
    ),
  variable: ($) => seq(field('name', $.variable_name), optional($.subscript)),
  _arithmetic_word: ($) => seq(repeat1(choice(text($._arithmetic_text), $._quoting)), $._word_end),
  unary_expression: ($) => prec(UNARY, seq(operator(...lexicon.prefixOperators), field('operand', $._arithmetic))),
  postfix_expression: ($) => seq(field('operand', $.variable), operator('++', '--')),
  binary_expression: ($) =>
    choice(
      ...lexicon.arithmeticLevels.map(({ operators, fromRight }, level) =>
        (fromRight ? prec.right : prec.left)(
          binding(level),
          seq(field('left', $._arithmetic), operator(...operators), field('right', $._arithmetic)),
        ),
      ),
    ),
  ternary_expression: ($) =>
    prec.right(
      CONDITIONAL,
      seq(
        field('condition', $._arithmetic),
        '?',
        field('consequence', $._arithmetic),
        choice(seq(':', field('alternative', $._arithmetic)), unparsed($._gap)),
      ),
    ),
  _bad_arithmetic: ($) => prec.right(seq(optional($._arithmetic), $._arithmetic_fault, repeat($._faulty_part))),
  _faulty_part: ($) => nesting($, $._faulty_text, $._faulty_group),
  _faulty_group: ($) => brackets($, $._faulty_part),
}

const zsh = {
  // In `for f (a b) x && y; z`, the body is `x && y`.
  _short_body: ($) => seq($._short_start, $._statement, $._short_end),
  _list_in_parentheses: ($) => seq($._list_open, repeat(choice($._word, $._newline)), ')'),
  _zsh_body: ($) => choice(seq($._body_open, field('body', $.block), '}'), shortBody($)),
  // `if [[ a ]] { b } else { c }`
  _short_if_statement: ($) =>
    seq(
      alias($._short_if, $.if_clause),
      repeat(alias($._short_elif, $.elif_clause)),
      optional(seq('else', $._zsh_body)),
    ),
  _short_if: ($) => seq('if', field('condition', $.block), $._zsh_body),
  _short_elif: ($) => seq('elif', field('condition', $.block), $._zsh_body),
  repeat_statement: ($) => seq($._repeat, field('count', $._word), optional($._separator), $._loop_body),
  always_statement: ($) => seq($.compound_statement, $._always, $.compound_statement),
  // `() { body } arguments`
  anonymous_function: ($) =>
    seq($._anonymous, lineBreaks($), $.compound_statement, repeat(choice($._word, $._redirect))),
  // `$name[1]`
  subscripted_expansion: ($) => seq(alias($._subscripted_name, $.simple_expansion), $.subscript),
}

// oxfmt-ignore
const zshTokens = [
  'parameter_flags', '_subscripted_name', '_repeat', '_foreach', '_foreach_end', '_always', '_anonymous',
  '_next_variable', '_list_open', '_body_open',
  // These are empty.
  '_short_start', '_short_end', '_empty', '_nested',
]

// oxfmt-ignore
const scannerTokens = [
  'word', 'text', 'escape_sequence', 'raw_string', 'ansi_c_string', 'string_content', 'extglob_operator', 'number',
  'variable_name', 'simple_expansion', 'deferred_substitution', 'file_descriptor', 'clause_separator', 'comment',
  'heredoc_body', 'quoted_heredoc_body', 'heredoc_end', 'heredoc_content',
  '_newline', '_test_newline', '_test_operand', '_array_name', '_string_close', '_arithmetic_open',
  '_substitution_close', '_brace_substitution_open', '_brace_substitution_close', '_text_open', '_text_close',
  '_operand_text', '_pattern_text', '_offset_text', '_group_text', '_subscript_text', '_regex_text',
  '_arithmetic_text', '_faulty_text', '_parameter_fault', '_arithmetic_fault',
  // These are empty: they mark a place.
  '_word_end', '_before_keyword', '_nothing', '_missing', '_heredoc_entry',
  // No rule accepts this one. It stands for a quote that never closes, and shows when tree-sitter is recovering.
  '_unclosed',
]

export default grammar({
  name: 'bash',
  externals: ($) => [
    ...new Set([...lexicon.keywords, ...lexicon.punctuation, ...lexicon.operators]),
    ...[...Object.keys({ ...lexicon.commandWords, ...lexicon.testWords }), ...zshTokens, ...scannerTokens].map(
      (name) => $[name],
    ),
  ],
  // A heredoc's body follows whichever newline comes next, in the middle of a pipeline as well as after it.
  extras: ($) => [/[ \t]|\\\n/, $.comment, $.heredoc_body, $.quoted_heredoc_body, $.heredoc_end, $._test_newline],
  // Each of these would otherwise cost the parser a reduction that builds nothing.
  inline: ($) => [
    $._statement,
    $._statements,
    $._pipeline,
    $._command,
    $._command_name,
    $._redirect,
    $._redirectable,
    $._word,
    $._test_word,
    $._branch,
    $._double_parenthesis,
    $._separator,
  ],
  rules: { ...commands, ...compounds, ...words, ...expansions, ...tests, ...arithmetic, ...zsh },
})
