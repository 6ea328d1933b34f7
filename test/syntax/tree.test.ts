import { describe, expect, test } from 'vitest'
import { outline } from './outline.ts'

const TREES = {
  statements: [
    ['git status', '<git><status>'],
    ['a && b || c', 'and-or(commands=[<a> <b> <c>] operators=[&& ||])'],
    ['a | b |& c', 'pipeline(commands=[<a> <b> <c>] operators=[| |&])'],
    ['a &\nb', 'background(body=<a>); <b>'],
    ['! a | b', 'negation(body=pipeline(commands=[<a> <b>] operators=[|]))'],
    ['!', 'negation()'],
    ['time -p a', 'time(posix=true body=<a>)'],
    ['a | time b', 'pipeline(commands=[<a> <time><b>] operators=[|])'],
    ['!(a)', 'negation(body=subshell(body=[<a>]))'],
    ['A=1 a B=2', 'command(assignments=[assignment(name=A operator== value=<1>)] words=[<a> <B=2>])'],
    [
      '>f a <g b',
      'command(words=[<a> <b>] redirects=[redirect(operator=> target=<f>) redirect(operator=< target=<g>)])',
    ],
    ['echo if then }', '<echo><if><then><}>'],
    ['a#b #c', '<a#b>'],
    ['(a; b) >f', 'subshell(body=[<a> <b>] redirects=[redirect(operator=> target=<f>)])'],
    ['{ (a) }', 'group(body=[subshell(body=[<a>])])'],
    [
      'if a; then b; elif c; then d; else e; fi',
      'if(branches=[branch(condition=[<a>] body=[<b>]) branch(condition=[<c>] body=[<d>])] otherwise=[<e>])',
    ],
    ['until a; do b; done', 'while(keyword=until condition=[<a>] body=[<b>])'],
    ['for x do a; done', 'for(keyword=for variable=<x> body=[<a>])'],
    ['for x in; do a; done', 'for(keyword=for variable=<x> body=[<a>])'],
    ['select x in a do; { b; }', 'for(keyword=select variable=<x> items=[<a> <do>] body=[<b>])'],
    [
      'for ((;i<2;)) do a; done',
      'arithmetic-for(condition=arithmetic-binary(operator=< left=arithmetic-variable(name=i) right=arithmetic-number(text=2)) body=[<a>])',
    ],
    [
      'case x in (a|b) c;& d) ;; e) f; esac',
      'case(subject=<x> items=[case-item(patterns=[<a> <b>] body=[<c>] terminator=;&) case-item(patterns=[<d>] terminator=;;) case-item(patterns=[<e>] body=[<f>])])',
    ],
    ['f() (a) >g', 'function(name=<f> body=subshell(body=[<a>] redirects=[redirect(operator=> target=<g>)]))'],
    ['function if { a; }', 'function(name=<if> body=group(body=[<a>]))'],
    ['coproc n { a; }', 'coproc(name=<n> body=group(body=[<a>]))'],
    ['coproc a b', 'coproc(body=<a><b>)'],
    ['((a) )', 'subshell(body=[subshell(body=[<a>])])'],
    [
      'i\\\nf a; then b &\\\n& c; fi',
      'if(branches=[branch(condition=[<a>] body=[and-or(commands=[<b> <c>] operators=[&&])])])',
    ],
    ['a\\\n b', '<a><b>'],
    ['\ufeffa', '<a>'],
    ['a\r\nb', '<a\r>; <b>'],
    ['a\u0000b', '<a\u0000b>'],
  ],
  words: [
    ['a\'b\'"c"\\d', '<"a" single-quoted(value=b) double-quoted(parts=["c"]) escape(value=d)>'],
    ['a $ b$ "$"', '<a><$><b$><double-quoted(parts=["$"])>'],
    ['"a\\"b\\c\\\nd"', '<double-quoted(parts=["a\\"b\\\\cd"])>'],
    ["$'\\t\\x41\\303\\251\\u4f60\\cA\\q\\0rest'", '<ansi-c-quoted(value=\tAé你\u0001\\q)>'],
    ['$"a"', '<double-quoted(translated=true parts=["a"])>'],
    ['$12 $ab_1- $@', '<parameter(name=1) "2"><parameter(name=ab_1) "-"><parameter(name=@)>'],
    ['\\😀', '<escape(value=😀)>'],
    ['a\\', '<"a" escape(value=\\)>'],
    ['x @(a|(b)$c)d', '<x><extglob(operator=@ parts=["a|(b)" parameter(name=c)]) "d">'],
    ['a<(b) 2>(c)', '<"a" process-substitution(opener=<( body=[<b>])><"2" process-substitution(opener=>( body=[<c>])>'],
    ['a[1 + 2]b', '<a[1 + 2]b>'],
    ['a[b[1]]+=c', 'command(assignments=[assignment(name=a index=<b[1]> operator=+= value=<c>)])'],
    ['a=', 'command(assignments=[assignment(name=a operator==)])'],
    [
      'a=(b [1]=c [d] "e")',
      'command(assignments=[assignment(name=a operator== value=array(elements=[<b> keyed-element(index=<1> operator== value=<c>) <[d]> <double-quoted(parts=["e"])>]))])',
    ],
    ['a=(b)c', 'command(assignments=[assignment(name=a operator== value=<array(elements=[<b>]) "c">)])'],
    ['declare -a a=(b) c=d', '<declare><-a><"a=" array(elements=[<b>])><c=d>'],
    [
      'a 2>&1>f {v}<g',
      'command(words=[<a>] redirects=[redirect(descriptor=2 operator=>& target=<1>) redirect(operator=> target=<f>) redirect(descriptor=v operator=< target=<g>)])',
    ],
  ],
  expansions: [
    ['${a}', '<parameter(name=a)>'],
    ['${#a[@]}', '<parameter(name=a prefix=# index=<@>)>'],
    ['${#}', '<parameter(name=#)>'],
    ['${##}', '<parameter(name=# prefix=#)>'],
    ['${##a}', '<parameter(name=# operator=# operand=<a>)>'],
    ['${!a}', '<parameter(name=a prefix=!)>'],
    ['${!a*}', '<parameter(name=a prefix=! operator=*)>'],
    ['${a:-b "c"}', '<parameter(name=a operator=:- operand=<"b " double-quoted(parts=["c"])>)>'],
    ['${a: -1:2}', '<parameter(name=a operator=: operand=< -1> second=<2>)>'],
    ['${a:1:}', '<parameter(name=a operator=: operand=<1> second=<>)>'],
    ['${a//b/c/d}', '<parameter(name=a operator=// operand=<b> second=<c/d>)>'],
    ['${a///}', '<parameter(name=a operator=// operand=</>)>'],
    ['${a/#}', '<parameter(name=a operator=/#)>'],
    ['${a@Q}', '<parameter(name=a operator=@ operand=<Q>)>'],
    ['${a b}', '<unparsed(text=${a b})>'],
    ['${$(a)}', '<unparsed(text=${$(a)} parts=[substitution(opener=$( body=[<a>])])>'],
    ['$(a; b)', '<substitution(opener=$( body=[<a> <b>])>'],
    ['$()', '<substitution(opener=$()>'],
    [
      '$(case a in a) b;; esac)',
      '<substitution(opener=$( body=[case(subject=<a> items=[case-item(patterns=[<a>] body=[<b>] terminator=;;)])])>',
    ],
    ['`a \\`b\\``', '<substitution(opener=` body=[<a><substitution(opener=` body=[<b>])>])>'],
    ['"`a \\"b c\\"`"', '<double-quoted(parts=[substitution(opener=` body=[<a><double-quoted(parts=["b c"])>])])>'],
    ['`a \\$`', '<substitution(opener=` body=[<a><"$">])>'],
    ['`if`', '<substitution(opener=` body=[unparsed(text=if)])>'],
    ['$((a) | b)', '<substitution(opener=$( body=[pipeline(commands=[subshell(body=[<a>]) <b>] operators=[|])])>'],
    ['${ a; }', '<substitution(opener=${ body=[<a>])>'],
    [
      '${| REPLY=$(a); }',
      '<substitution(opener=${| body=[command(assignments=[assignment(name=REPLY operator== value=<substitution(opener=$( body=[<a>])>)])])>',
    ],
  ],
  expressions: [
    [
      '((1 + 2 * 3 ** 4 ** 5))',
      'arithmetic-command(expression=arithmetic-binary(operator=+ left=arithmetic-number(text=1) right=arithmetic-binary(operator=* left=arithmetic-number(text=2) right=arithmetic-binary(operator=** left=arithmetic-number(text=3) right=arithmetic-binary(operator=** left=arithmetic-number(text=4) right=arithmetic-number(text=5))))))',
    ],
    [
      '((a = b += 1, c))',
      'arithmetic-command(expression=arithmetic-binary(operator=, left=arithmetic-binary(operator== left=arithmetic-variable(name=a) right=arithmetic-binary(operator=+= left=arithmetic-variable(name=b) right=arithmetic-number(text=1))) right=arithmetic-variable(name=c)))',
    ],
    [
      '((a ? b : c ? d : e))',
      'arithmetic-command(expression=arithmetic-conditional(condition=arithmetic-variable(name=a) consequent=arithmetic-variable(name=b) alternative=arithmetic-conditional(condition=arithmetic-variable(name=c) consequent=arithmetic-variable(name=d) alternative=arithmetic-variable(name=e))))',
    ],
    [
      '(((1 + 2) * -x[i]++))',
      'arithmetic-command(expression=arithmetic-binary(operator=* left=arithmetic-binary(operator=+ left=arithmetic-number(text=1) right=arithmetic-number(text=2)) right=arithmetic-unary(operator=- operand=arithmetic-unary(operator=++ postfix=true operand=arithmetic-variable(name=x index=<i>)))))',
    ],
    [
      '((1--2))',
      'arithmetic-command(expression=arithmetic-binary(operator=- left=arithmetic-number(text=1) right=arithmetic-unary(operator=- operand=arithmetic-number(text=2))))',
    ],
    ['$((10#$n))', '<arithmetic(expression=<"10#" parameter(name=n)>)>'],
    ['$[1]', '<arithmetic(expression=arithmetic-number(text=1))>'],
    ['(())', 'arithmetic-command()'],
    [
      '((1 $op $(a)))',
      'arithmetic-command(expression=unparsed(text=1 $op $(a) parts=[arithmetic-number(text=1) parameter(name=op) substitution(opener=$( body=[<a>])]))',
    ],
    [
      '((1 +))',
      'arithmetic-command(expression=arithmetic-binary(operator=+ left=arithmetic-number(text=1) right=unparsed()))',
    ],
    [
      '((a ? b))',
      'arithmetic-command(expression=arithmetic-conditional(condition=arithmetic-variable(name=a) consequent=arithmetic-variable(name=b) alternative=unparsed()))',
    ],
    ['[[ a ]]', 'test(expression=<a>)'],
    [
      '[[ ! -f a || b < c && (d != e) ]]',
      'test(expression=test-logical(operator=|| left=test-not(operand=test-unary(operator=-f operand=<a>)) right=test-logical(operator=&& left=test-binary(operator=< left=<b> right=<c>) right=test-binary(operator=!= left=<d> right=<e>))))',
    ],
    [
      '[[ a =~ ^(b c|d)|$e ]]',
      'test(expression=test-binary(operator==~ left=<a> right=<"^(b c|d)|" parameter(name=e)>))',
    ],
    ['[[\n-n a\n]]', 'test(expression=test-unary(operator=-n operand=<a>))'],
  ],
  heredocs: [
    [
      'cat <<E\na $b \\$c "d"\nE',
      'command(words=[<cat>] redirects=[redirect(operator=<< target=<E> heredoc=heredoc(closed=true parts=["a " parameter(name=b) " $c \\"d\\"\\n"]))])',
    ],
    [
      "cat <<'E'\n$a\\\nE",
      'command(words=[<cat>] redirects=[redirect(operator=<< target=<single-quoted(value=E)> heredoc=heredoc(quoted=true closed=true parts=["$a\\\\\\n"]))])',
    ],
    [
      'cat <<E 2>&1 | tail\na\nE',
      'pipeline(commands=[command(words=[<cat>] redirects=[redirect(operator=<< target=<E> heredoc=heredoc(closed=true parts=["a\\n"])) redirect(descriptor=2 operator=>& target=<1>)]) <tail>] operators=[|])',
    ],
    [
      'cat <<E; b\na\nE',
      'command(words=[<cat>] redirects=[redirect(operator=<< target=<E> heredoc=heredoc(closed=true parts=["a\\n"]))]); <b>',
    ],
    [
      'cat <<A <<B\na\nA\nb\nB',
      'command(words=[<cat>] redirects=[redirect(operator=<< target=<A> heredoc=heredoc(closed=true parts=["a\\n"])) redirect(operator=<< target=<B> heredoc=heredoc(closed=true parts=["b\\n"]))])',
    ],
    ['<<E cat\nE', 'command(words=[<cat>] redirects=[redirect(operator=<< target=<E> heredoc=heredoc(closed=true))])'],
    [
      "cat <<''\na\n\nb",
      'command(words=[<cat>] redirects=[redirect(operator=<< target=<single-quoted()> heredoc=heredoc(quoted=true closed=true parts=["a\\n"]))]); <b>',
    ],
    [
      'cat <<-E\n\ta\n\t\t$b\n\tE',
      'command(words=[<cat>] redirects=[redirect(operator=<<- target=<E> heredoc=heredoc(closed=true parts=["a\\n" parameter(name=b) "\\n"]))])',
    ],
    [
      'cat <<E\n\tE\nE \na\\\nE\nE',
      'command(words=[<cat>] redirects=[redirect(operator=<< target=<E> heredoc=heredoc(closed=true parts=["\\tE\\nE \\naE\\n"]))])',
    ],
    ['cat <<E\na', 'command(words=[<cat>] redirects=[redirect(operator=<< target=<E> heredoc=heredoc(parts=["a"]))])'],
    [
      'cat <<$(a)\n$(a)',
      'command(words=[<cat>] redirects=[redirect(operator=<< target=<"$(a)"> heredoc=heredoc(closed=true))])',
    ],
    [
      'cat <<A $(b\n)\na\nA',
      'command(words=[<cat> <substitution(opener=$( body=[<b>])>] redirects=[redirect(operator=<< target=<A> heredoc=heredoc(closed=true parts=["a\\n"]))])',
    ],
    [
      '$(cat <<E\na\nE)',
      '<substitution(opener=$( body=[command(words=[<cat>] redirects=[redirect(operator=<< target=<E> heredoc=heredoc(closed=true parts=["a\\n"]))])])>',
    ],
    [
      'cat <<E\n$(a) $(if\nE\nb',
      'command(words=[<cat>] redirects=[redirect(operator=<< target=<E> heredoc=heredoc(closed=true parts=[substitution(opener=$( body=[<a>]) " " unparsed(text=$(if\n)]))]); <b>',
    ],
  ],
}

describe.for(Object.entries(TREES))('%s', ([, cases]) => {
  test.for(cases)('%j', ([source, tree]) => {
    expect(outline(source)).toBe(tree)
  })
})
