; Bash parses what is between backquotes in a second pass, and so can an editor.
((deferred_substitution) @injection.content
  (#match? @injection.content "^`")
  (#offset! @injection.content 0 1 0 -1)
  (#set! injection.language "bash"))
