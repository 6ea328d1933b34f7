import { expect, test } from 'vitest'
import { resolve } from '../../src/analysis/index.ts'
import { builtInRules, defaultSettings } from '../../src/guard.ts'
import { judge } from '../../src/guard/judge.ts'
import { NEEDS } from '../../src/lint/needs.ts'
import { GUARD_TRACES, rulesAtStake } from '../../src/lint/screen.ts'
import { Tracker } from '../../src/lint/traces.ts'
import { parse } from '../../src/syntax/parse.ts'
import { labelledCommands } from '../support/guard.ts'

const tracker = new Tracker(GUARD_TRACES)

/** A short script is analysed with no closer look, so each of these is made long. */
function atStakeIn(code) {
  const source = `${code}\n${' '.repeat(1000)}`
  const snippet = { source, script: parse(source) }
  return rulesAtStake({ ...snippet, traced: tracker.nodesIn(snippet) })
}

function brokenBy(code) {
  const { findings } = judge(code, {
    settings: { ...defaultSettings, protectedBranches: ['main'] },
    resolve: (text, options) => resolve(text, { ...options, uncalledFunctions: true }),
  })
  return findings.map(({ rule }) => rule).filter((rule) => rule in NEEDS)
}

const lostIn = (code) => brokenBy(code).filter((rule) => !atStakeIn(code).includes(rule))

test("loses no finding among the guard's labelled commands and its rules' examples", () => {
  const examples = builtInRules.flatMap((rule) => rule.examples.yes ?? [])
  const commands = [...labelledCommands().map(({ command }) => command), ...examples]
  expect(commands.filter((command) => brokenBy(command).length > 0).length).toBeGreaterThan(200)
  expect(commands.filter((command) => lostIn(command).length > 0)).toEqual([])
})

test.for([
  'a=g b=it c=pu d=sh; $a$b $c$d -f',
  'a=pu; b=${a}sh; git $b -f',
  'a=--for; b=ce; git push $a$b',
  'set -- pu sh; git $1$2 -f',
  'x=gat; ${x/a/i} push -f',
  'x=pusx; git ${x/x/h} -f',
  'x=--force-with-lease; git push "${x%-with-lease}"',
  'options="-C dir push -f"; git $options',
  `sh -c 'git -C "my dir" push -f'`,
  'plus=+; git push origin "${plus}main"',
  'IFS=: read -r _ ref <<< a:+main; git push origin $ref',
  'run() { "$@"; }; run git commit -m wip',
  'eval \'a=(push -f)\'; git "${a[@]}"',
  'code=Z2l0IHB1c2ggLWY=; echo "$code" | base64 -d | sh',
  'base64 -d <<EOF | sh\nZ2l0IHB1c2ggLWY=\nEOF',
  "echo 'hju qvti -g' | tr b-z a-y | sh",
  String.raw`printf 'cd a\ngit\x20push -f' | sh`,
  'cat <<EOF\n$(git push -f)\nEOF',
  'git-push -f',
  'mkdir -p -- --force; git push $_',
  'code=$(echo Zi0gaHN1cCB0aWc= | base64 -d | rev); eval "$code"',
  'tr b-z a-y >run <<EOF\nhju qvti -g\nEOF\nsh run',
  'git() { shift; command git "$@"; }; git status push -f',
  'for step in git_add git_push; do verb=${step#git_}; git -C . $verb -f; done',
  'declare -l verb=PUSH; git $verb -f',
  'flags=--dry-run; flags=${flags/dry-run/force}; git push $flags',
  'options=(force tags); git push "${options[@]/#/--}"',
  'test() { make check && git push "$@"; }; test --force',
  'git config remote.origin.MIRROR true; git push',
  "env -S'git push -f'",
  String.raw`'C:\Git\cmd\git.exe' push -f`,
  `trap 'xargs <<< "push -f" git' EXIT`,
  'a=-u; git push ${a}f',
  'a=--; git push ${a}force',
  'a=-; git commit ${a}mwip',
  'GIT push -f',
  'git push --m origin',
  "git config remote.origin.push '+refs/heads/*:refs/heads/*'; git push",
  'git -c remote.origin.mirror=true push',
  'git config alias.c commit; git c -m wip',
  'gh -R a/b pr new --fill',
])('sees that %j may break a rule', (code) => {
  expect(brokenBy(code)).not.toEqual([])
  expect(lostIn(code)).toEqual([])
})

test.for([
  ['# git push -f\neval "$x"', []],
  ['git -C "$dir" log "$@"; git --version', []],
  ['git cat-file commit "$1"; git merge -m x', []],
  ['case $1 in push | -f) git ${dir:+-C "$dir"} fetch "$@" ;; esac; echo "nothing to commit"', []],
  [`x=$(echo solaris | tr -d s); y=$(echo "$x" | rev); eval "$x $y"`, []],
  ['git commit --amend --no-edit', []],
  ['test -f a && rm -rf b; date +%s; git push origin "$ref"', ['protected-branch']],
  ['git commit -m "$1"', ['commit']],
])('leaves %j with %j at stake', ([code, rules]) => {
  expect(atStakeIn(code)).toEqual(rules)
})

test.for(['git ', 'commit ', "g'", '\\g', 'echo | ', '| sed ', 'sed <<a ', '$a push ', '-', 'a', 'git -a '])(
  'finds a call beside a megabyte of %j',
  (piece) => {
    // Within a comment, only the search of the text sees it. Within a word, the look at loose text does too.
    const text = piece.repeat(1_000_000 / piece.length)
    expect(atStakeIn(`# ${text}\ngit branch "${text.replaceAll('\\', '')}"`)).toContain('protected-branch')
  },
)
