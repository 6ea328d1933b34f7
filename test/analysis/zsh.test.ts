import { expect, test } from 'vitest'
import { display } from '../../src/analysis/index.ts'
import { frontEnds } from '../../src/guard/shells.ts'
import { lacksZsh } from '../support/programs.ts'
import { calls, playground, watched } from './support.ts'

const zsh = { dialect: 'zsh' }

test.for([
  ['git push $REMOTE', ['push|…']],
  ['git add ${(f)"$(ls)"}', ['add|…']],
  ['a=(x y); git ${a[(i)y]} ${(l:3:)a}', ['…|…']],
  ['s=ab; git ${s#(a|b)}', ['…']],
  ['[[ 5 == <-> ]] && git a; case b in (a|b)*) git b;; esac', ['a', 'b']],
  ['a=(x); [[ -n $P ]] && a+=(-f); git $a', ['x', 'x|-f']],
  ['git add (a|b)/c.(x|y)', ['add|a/c.x|a/c.y|b/c.x|b/c.y']],
  ['git add a/*(DN)', ['add|a/…|a/.[^.]…']],
  ['repeat $N git a', ['a']],
  ['$SUDO git push', ['push']],
])('%s leaves open what it cannot know', ([source, expected]) => expect(calls(source, zsh)).toEqual(expected))

test.for([
  ['git add *.txt(N.om[1,3])', '*.txt'],
  ['p="*.txt"; git add $~p', '*.txt'],
  ['git add *(e:x:)', '*…'],
  ['p="*.txt"; git add $p', undefined],
  ['setopt extendedglob; git add ^dist(/)', '*'],
  ['setopt extendedglob; git add *.c~main.c', '*.c'],
  ['git add ^dist', undefined],
  ['noglob git add *.txt', undefined],
])('%s has the glob %s', ([source, pattern]) => {
  const { glob } = watched(source, zsh)[0].args[1]
  expect(glob && display(glob)).toBe(pattern)
})

test('splits the text of a file when it is read', () => {
  expect(calls('git add ${(f)"$(<list)"} $(<list)', { ...zsh, readFile: () => 'a b\nc\n' })).toEqual([
    'add|a b|c|a|b|c',
  ])
})

test.for([
  ['ls *.txt(N); echo ${(f)"$(git status)"}', true],
  ["ls *(e:'rm a':)", false],
  ['echo ${(e)x}', false],
  ['for a path (x y) ls', false],
  ['for f (a) rm $f', false],
])('%s only reads: %s', ([source, expected]) => expect(frontEnds.zsh().isReadOnly(source)).toBe(expected))

test.skipIf(lacksZsh)('zsh reads back what a correction quotes', () => {
  const texts = ['=git', '=', 'a=b', 'HEAD^', '@{u}', 'a(b)', '#', "it's", 'a\\nb', '$x:t', '}', '%', '']
  const [{ args }] = playground('zsh').observe(`git ${texts.map(frontEnds.zsh().quote).join(' ')}`)
  expect(args).toEqual(texts)
})
