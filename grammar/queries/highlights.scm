[(string) (raw_string) (ansi_c_string) (heredoc_body) (quoted_heredoc_body)] @string
(regex) @string.regexp
(escape_sequence) @string.escape
(comment) @comment
[(number) (file_descriptor)] @number
[(variable_name) (simple_expansion)] @variable
[(command_substitution) (brace_substitution) (deferred_substitution) (process_substitution) (expansion)] @embedded

(command name: (word) @function)
(function_definition name: (word) @function)
(for_statement variable: (word) @variable)
((command argument: (word) @constant) (#match? @constant "^-"))

(heredoc_redirect delimiter: (_) @label)
(heredoc_end) @label

[
  "if" "then" "elif" "else" "fi" "for" "select" "in" "while" "until" "do" "done" "case" "esac"
  "function" "coproc" "time"
] @keyword

(_ operator: _ @operator)
["!" "&" "?" (extglob_operator)] @operator

["(" ")" "))" "[" "]" "[[" "]]" "{" "}"] @punctuation.bracket
["$(" "${" "$((" "$[" "<(" ">("] @punctuation.special
[";" ";;" ";&" ";;&" (clause_separator)] @punctuation.delimiter
