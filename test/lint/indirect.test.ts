import { expect, test } from 'vitest'
import { lintFile } from '../../src/lint/lint.ts'
import '../../src/syntax/load-node.ts'

const PADDING = 'echo "another line of a longer script"\n'.repeat(12)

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
  'F=-F; F=${F,,}; git push $F',
])('a long script that holds %j has a finding', (code) => {
  expect(lintFile('release.sh', `${PADDING}${code}\n`, { locale: 'en' })).not.toEqual([])
})
