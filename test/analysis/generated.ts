import fc from 'fast-check'
import { quote } from '../../src/ast.ts'

const escapeDouble = (text) => text.replace(/[$`"\\]/g, '\\$&')
const escapeBytes = (text) => [...Buffer.from(text)].map((byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('')

const ZSH_SPELLINGS = [
  (text, name) => [`${name}=${quote(text)}; `, `""\${${name}}`],
  (text, name) => [`${name}=(${quote(text)} x); `, `""$${name}[1]""`],
  (text, name) => [`${name}=(${[...text].map(quote).join(' ')}); `, `"\${(j::)${name}}"`],
  (text, name) => [`${name}=${quote(`x@${text}`)}; `, `"\${\${(@s:@:)${name}}[2]}"`],
  (text, name) => [`${name}=${quote(`<${text}>`)}; `, `"\${\${${name}#?}%?}"`],
  (text, name) => [`${name}=${quote(text)} ${name}_=${name}; `, `"\${(P)${name}_}"`],
  (text) => ['', `"$(print -rn -- ${quote(text)})"`],
]

/** Ways to spell text within a word. Each gives what has to run first, and the spelling. `name` is a fresh name. */
const spellingsIn = (shell) => [
  (text) => ['', quote(text)],
  (text) => ['', `"${escapeDouble(text)}"`],
  (text) => ['', `$'${escapeBytes(text)}'`],
  (text) => ['', text === '' || text.includes('\n') ? quote(text) : text.replace(/./gu, '\\$&')],
  (text) => ['', `"$(printf %s ${quote(text)})"`],
  (text) => ['', `"$(cat <<<${quote(text)})"`],
  (text, name) => [`${name}=${quote(text)}; `, `"\${${name}}"`],
  (text, name) => [`${name}=; ${name}+=${quote(text)}; `, `"\${${name}}"`],
  (text, name) => [`unset ${name}; `, `"\${${name}:-"${escapeDouble(text)}"}"`],
  (text, name) => [`${name}=${quote(`<${text}`)}; `, `"\${${name}#?}"`],
  (text, name) => [`${name}=${quote(`ab${text}c`)}; `, `"\${${name}:2:-1}"`],
  (text, name) => [`${name}=(x ${quote(text)}); `, `"\${${name}[${shell === 'zsh' ? 2 : 1}]}"`],
  (text, name) => [`printf -v ${name} %s ${quote(text)}; `, `"\${${name}}"`],
  (text, name) => [`IFS= read -rd @ ${name} <<<${quote(`${text}@`)}; `, `"\${${name}}"`],
  (text, name) => [`printf %s ${quote(text)} >~/${name}; `, `"$(<~/${name})"`],
  ...(shell === 'zsh' ? ZSH_SPELLINGS : []),
]

const PREFIXES = [
  'env',
  'env MARK=w',
  'env -u MARK',
  'command',
  'timeout -k 1 9',
  'nice -n 1',
  'nohup',
  'stdbuf -oL',
  'setsid -w',
]

const ZSH_ARRANGEMENTS = [
  (script) => `repeat 1 {\n${script}\n}`,
  (script) => `() {\n${script}\n}`,
  (script) => `{ : } always {\n${script}\n}`,
  (script) => `if (( 0 )) { git never } else {\n${script}\n}`,
  (script, name) => `for ${name} (1) {\n${script}\n}`,
]

/** Ways to run a script once. */
const arrangementsIn = (shell) => [
  ...(shell === 'zsh' ? ZSH_ARRANGEMENTS : []),
  (script) => `(\n${script}\n)`,
  (script) => `{\n${script}\n} 2>/dev/null | cat`,
  (script) => `: "$(\n${script}\n)"`,
  (script) => `cat <(\n${script}\n)`,
  (script) => `{\n${script}\n} & wait`,
  (script) => `(cd ~/app && export MARK=m && {\n${script}\n})`,
  (script) => `if false; then git never; else\n${script}\nfi`,
  (script) => `case a in b) git never;; *)\n${script}\nesac`,
  (script) => `while :; do\n${script}\nbreak; git never; done`,
  (script) => `eval ${quote(script)}`,
  (script) => `${shell} -c "${escapeDouble(script)}"`,
  (script) => `printf %s ${quote(script)} | ${shell}`,
  (script) => `printf '%s\\0' ${quote(script)} | xargs -0 ${shell} -c`,
  // zsh does not run an exit trap that is set while another runs.
  ...(shell === 'zsh' ? [] : [(script) => `(trap ${quote(script)} EXIT)`]),
  (script) => `echo ${quote(script)} >/dev/null # git never`,
  (script, name) => `${name}() {\n${script}\nreturn; git never; }; ${name}`,
  (script, name) => `for ${name} in 1; do\n${script}\ndone`,
  (script, name) => `${shell} <<'${name}'\n${script}\n${name}`,
  // Without the `:`, Bash 5.2 may let the file's last command replace the subshell that sources it.
  (script, name) => `cat >~/${name} <<'${name}'\n${script}\n:\n${name}\nsource ~/${name}`,
  (script, name) => `${name}=${quote(script)} ${shell} -c 'eval "$${name}"'`,
]

const TEXTS = [
  'push',
  '-f',
  '--force',
  '+main',
  'fix: a b.',
  '',
  "it's",
  '"',
  '$x',
  '`a`',
  'a\\b',
  '*',
  '{a,b}',
  '~',
  '#',
  'a\nb',
  '修复。',
  '}',
  ';',
]
const anyOf = (values) => fc.constantFrom(...values)

const word = (texts, shell) => fc.tuple(anyOf(texts), fc.nat(6), anyOf(spellingsIn(shell)), anyOf(spellingsIn(shell)))

const command = (shell) =>
  fc
    .tuple(
      fc.array(anyOf(PREFIXES), { maxLength: 2 }),
      word(['git', 'gh'], shell),
      fc.array(word(TEXTS, shell), { maxLength: 3 }),
    )
    .map(([prefixes, program, args]) => (fresh) => {
      const pieces = [program, ...args].map(([text, cut, first, second]) => {
        // A substitution would drop a newline at the end of a piece.
        const at = text.includes('\n') ? 1 : cut
        return [first(text.slice(0, at), fresh()), second(text.slice(at), fresh())]
      })
      const words = pieces.map((pair) => pair.map(([, spelling]) => spelling).join(''))
      const wrappers = prefixes.filter((prefix, nth) => prefix !== 'command' || nth === 0)
      return (
        pieces
          .flat()
          .map(([setup]) => setup)
          .join('') + [...wrappers, ...words].join(' ')
      )
    })

function numbered(arbitrary) {
  return arbitrary.map((write) => {
    let count = 0
    return write(() => `n${count++}`)
  })
}

/** Scripts in which everything is known: commands spelled, wrapped and arranged at random. */
export const exactScripts = (shell) =>
  numbered(
    fc.letrec((tie) => ({
      script: fc.oneof(
        { maxDepth: 4, depthSize: 'large' },
        command(shell),
        {
          weight: 3,
          arbitrary: fc.tuple(anyOf(arrangementsIn(shell)), tie('script')).map(
            ([wrap, inner]) =>
              (fresh) =>
                wrap(inner(fresh), fresh()),
          ),
        },
        fc.tuple(tie('script'), tie('script')).map((pair) => (fresh) => pair.map((write) => write(fresh)).join('\n')),
      ),
    })).script,
  )

const variable = anyOf(['x', 'y'])
const letter = anyOf(['a', 'b', ''])
const fill = (pattern, ...parts) =>
  fc.tuple(...parts).map((values) => pattern.replace(/§(\d)/g, (_, nth) => values[nth]))

const condition = fc.oneof(
  anyOf(['[ "$P" ]', '[ "$Q" ]', '! [ "$P" ]', 'true', 'false', 'git test']),
  fill('[ "$§0" = "§1" ]', variable, letter),
  fill('[[ $§0 == *§1 ]]', variable, letter),
)

/** Scripts whose path depends on the variables `P` and `Q`, and on the words in `L`, none of which they set. */
export const branchingScripts = (shell) =>
  fill(
    'x=a y=; >m; f() { §0; }; §1; git "$x" "$y" "$(<m)"',
    ...[false, true].map(
      (callsFunction) =>
        fc.letrec((tie) => {
          const block = tie('block')
          const body = fill('{ §0; §1 && §2; §3; }', block, condition, anyOf(['break', 'continue', ':']), block)
          return {
            block: fc
              .array(tie('statement'), { minLength: 1, maxLength: 2 })
              .map((statements) => statements.join('; ')),
            statement: fc.oneof(
              { maxDepth: 3, depthSize: 'large' },
              fc.oneof(
                fill('§0=§1', variable, letter),
                fill('§0+=§1', variable, letter),
                fill('§0=$§1', variable, variable),
                fill('git "$§0"', variable),
                fill('printf %s "$§0" >>m', variable),
                callsFunction ? fc.constant('f') : fill('§0 && return', condition),
                callsFunction ? fill('§0 || exit', condition) : fill('local §0=l', variable),
              ),
              fill('if §0; then §1; fi', condition, block),
              fill('if §0 && { §1; }; then §2; else §3; fi', condition, block, block, block),
              fill('§0 §1 { §2; } §3 { §4; }', condition, anyOf(['&&', '||']), block, anyOf(['&&', '||']), block),
              fill(
                'case $§0 in a) §1 §2 *b) §3;; esac',
                variable,
                block,
                anyOf([';;', ';&', shell === 'zsh' ? ';|' : ';;&']),
                block,
              ),
              fill('( §0 )', block),
              fill('for i in §0; do §1; done', anyOf(['1 2', shell === 'zsh' ? '$=L' : '$L']), body),
              fill('while read -r i; do §0; done < <(printf "%s\\n" $L)', body),
            ),
          }
        }).block,
    ),
  )
