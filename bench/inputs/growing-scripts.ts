export const times = (count: number, line: (nth: number) => string, separator = '\n'): string =>
  Array.from({ length: count }, (_, nth) => line(nth)).join(separator)

/** Scripts that grow in proportion to `count`, each in a way that could make an analysis quadratic or worse. */
export const SHAPES: Readonly<Record<string, (count: number) => string>> = {
  'commands in a row': (count) => times(count, (nth) => `run ${nth}`),
  'git status in a row': (count) => 'git status;'.repeat(3 * count),
  'one && chain': (count) => times(count, (nth) => `run ${nth}`, ' && '),
  'alternating && and ||': (count) => `${times(count, (nth) => `run && x${nth}=1 ||`, ' ')} run`,
  'one pipeline': (count) => `echo a | ${times(count, () => 'cat', ' | ')}`,
  'branches on one variable': (count) => times(count, (nth) => `if run; then x=${nth}; fi; run $x`),
  'branches on many variables': (count) => times(count, (nth) => `if run; then x${nth}=a; else x${nth}=b; fi`),
  'branches that append': (count) => times(count, (nth) => `if run; then x="$x ${nth}"; fi`),
  'branches that change directory': (count) => times(count, (nth) => `run && cd d${nth}`),
  'many choices in one command': (count) => `run ${times(count, (nth) => `\${x${nth}:-a}`, ' ')}`,
  'an elif chain': (count) => `if run; then :\n${times(count, (nth) => `elif run; then x${nth}=1`)}\nfi`,
  'a long case': (count) => `case $1 in\n${times(count, (nth) => `${nth}) x${nth}=1;;`)}\nesac`,
  'early returns': (count) => `f() {\n${times(count, (nth) => `x${nth}=1; run && return`)}\n}; f`,
  'x=$x$x': (count) => `x=a\n${times(count, () => 'x=$x$x')}\nrun $x`,
  'x=$x$x in one group': (count) => `{ x=a\n${times(count, () => 'x=$x$x')}\nrun $x; }`,
  'an array that doubles': (count) => `a=(1)\n${times(count, () => 'a+=("${a[@]}")')}`,
  'an array that grows': (count) => `a=()\n${times(count, (nth) => `a+=(${nth})`)}`,
  'a file that doubles': (count) => `echo a >f\n${times(count, () => 'cat f f >g; cp g f')}\nbash f`,
  'a file from disk, trimmed again and again': (count) =>
    `x=$(cat f)\n${times(count, () => 'x=${x%a}${x#a}')}\ngit "$x"`,
  'replacements that double': (count) => `x=aa\n${times(count, () => 'x=${x//a/$x}')}`,
  'nested loops': (count) =>
    times(count / 10, () => `${'for x in {1..50}; do '.repeat(5)}run $x; ${'done; '.repeat(5)}`),
  'nested while loops': (count) =>
    times(count / 50, () => `${'while run; do i=$((i+1))$i; '.repeat(10)}${'done; '.repeat(10)}`),
  'endless loops': (count) => times(count / 10, () => 'i=0; while :; do i=$((i+1)); done'),
  'functions that each call the last twice': (count) =>
    `f0() { run; }\n${times(30, (nth) => `f${nth + 1}() { f${nth}; f${nth}; }`)}\n${times(count / 100, () => 'f30')}`,
  'recursive functions': (count) =>
    times(count / 10, (nth) => `f${nth}() { run || f${nth} a$1 | f${nth} b$1; }; f${nth}`),
  'one function called often': (count) => `f() { local x=$1; run "$x"; }\n${times(count, (nth) => `f ${nth}`)}`,
  'braces that multiply': (count) => `run ${'{a,b}'.repeat(count)}`,
  'nested braces': (count) => `run ${'{a,'.repeat(count)}b${'}'.repeat(count)}`,
  'many ranges': (count) => times(count, () => 'run {1..9999}'),
  'a long sum': (count) => `run $((${times(count, String, '+')})); [[ ${times(count, () => '$x', ' && ')} ]]`,
  'patterns with many stars': (count) => `x=${'a'.repeat(count)}\n${times(count / 10, () => 'run ${x//*a*a*a*a*b}')}`,
  'fallbacks in one substitution': (count) => `x=$(${times(count, () => 'run || echo b')})`,
  'sed scripts that multiply': (count) =>
    times(count / 10, () => `run "$(seq 99 | sed '${'s/./&&&&&&&&&&&&/g;'.repeat(4)}')"`),
  'writes to unknown paths': (count) => times(count, (nth) => `>$x${nth}; run "$(cat f)"`),
  'many shells': (count) => times(count, (nth) => `export x${nth}=1; sh -c 'run $x${nth}'`),
  'many sourced files': (count) => times(count, (nth) => `x${nth}=1; . ./f`),
  'many traps': (count) => times(count, (nth) => `trap 'run ${nth}' S${nth}`),
  'shifts of a long list': (count) => `set -- ${times(count, String, ' ')}\n${times(count, () => 'shift')}`,
  'a loop over a long heredoc': (count) => `while read -r x; do run "$x"; done <<E\n${times(count, String)}\nE`,
  'xargs over a long heredoc': (count) => `xargs -n1 run <<E\n${times(count, String)}\nE`,
}
