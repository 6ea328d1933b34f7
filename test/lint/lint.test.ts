import { describe, expect, test } from 'vitest'
import { ConventionsOnly } from '../../src/lint/conventions-only.ts'
import { lintFile } from '../../src/lint/lint.ts'
import '../../src/syntax/load-node.ts'
import { createRepository } from '../support/repository.ts'

/** Lints a file in which each expected finding is marked «like this», and returns it marked with those found. */
function marked(path, expected, config) {
  const lines = expected.replace(/[«»]/g, '').split('\n')
  const findings = lintFile(path, lines.join('\n'), { locale: 'en', config })
  const insert = ({ line, column }, mark) => {
    const at = column - 1 + (lines[line - 1].startsWith('\uFEFF') ? 1 : 0)
    lines[line - 1] = lines[line - 1].slice(0, at) + mark + lines[line - 1].slice(at)
  }
  for (const { start, end } of findings.toReversed()) {
    insert(end, '»')
    insert(start, '«')
  }
  return { text: lines.join('\n'), rules: [...new Set(findings.map(({ rule }) => rule))] }
}

function cases(rule, path, texts) {
  test.for(texts)('%j', (text) => {
    expect(marked(path, text)).toEqual({ text, rules: text.includes('«') ? [rule] : [] })
  })
}

const workflow = (step, job = 'runs-on: ubuntu-latest') =>
  `on: push\njobs:\n  a:\n    ${job}\n    steps:\n      - ${step}\n`
const WORKFLOW = '.github/workflows/ci.yml'

describe("the guard's rules", () => {
  cases('force-push', 'a.sh', [
    'echo 你好 && git push «-f»\n',
    '\uFEFFgit push «-f»\n',
    'publish() {\n  git push origin «+main»\n}\n',
    'git -C "my dir" -c a.b=c \\\n  push «-f»',
    'GIT=git; "$GIT" push «-f»',
    'g() { git «"$@"»; }\ng push -f',
    'args=(push -f); git «"${args[@]}"»',
    "g''it push «-f»",
    String.raw`$'\x67it' p\u"s"h «-f»`,
    'a=gi; ${a}t push «-f»',
    'a=pu; git ${a}sh «-f»',
    'a=g b=it c=pu d=sh; $a$b $c$d «-f»',
    'tool=${TOOL:-git} verb=pus; $tool "${verb}h" «-f»',
    '/usr/bin/GIT.exe {push,origin} «-f»',
    `sh -c "g''it pu''sh «-f»"`,
    'git -c alias.up=push up «-f»',
    'git push --force-with-lease; git push $FLAGS',
    'git reset --hard; git clean -fdx; git worktree add x; git commit --no-verify -m "fix: a"',
  ])

  test.for([
    'echo Z2l0IHB1c2ggLWY= | base64 -d | sh',
    'eval "$(rev <<< "f- hsup tig")"',
    String.raw`printf 'cd a\n\147it\x20pu\x73h -f' | sh`,
    "sh <<'EOF'\ngi''t pu''sh -f\nEOF",
  ])('see through %j', (text) => {
    expect(lintFile('a.sh', text, { locale: 'en' })).toMatchObject([{ rule: 'force-push' }])
  })

  test.for([
    ['a history in a style of its own', 'Change', 5, {}, 0],
    ['a history of Conventional Commits', 'fix: change', 5, {}, 1],
    ['too short a history to tell', 'Change', 2, {}, 1],
    ['a convention file', 'Change', 5, { '.gitkeel.json': '{ "commit": {} }' }, 1],
  ])('for a commit message, heed %s', ([, subject, commits, files, findings]) => {
    const repository = createRepository()
    repository.write(files)
    repository.sh(`for n in $(seq ${commits}); do git commit -q --allow-empty -m "${subject} $n"; done`)
    const project = { workspace: new ConventionsOnly(), cwd: repository.path }
    expect(lintFile('a.sh', 'git commit -m "Update docs"', { locale: 'en', project })).toHaveLength(findings)
  })

  test.for([
    ['nobody', {}, {}, 0],
    ['the user', { protectedBranches: ['main'] }, {}, 1],
    ['the project', {}, { '.gitkeel.json': '{ "protectedBranches": ["main"] }' }, 1],
    ['a project file that cannot be read', {}, { '.gitkeel.json': '{ "protectedBranches": [' }, 1],
  ])('heed branches protected by %s', ([, config, files, findings]) => {
    const repository = createRepository()
    repository.write(files)
    const project = { workspace: new ConventionsOnly(), cwd: repository.path }
    expect(lintFile('a.sh', 'git push origin :main', { locale: 'en', config, project })).toHaveLength(findings)
  })

  test('heed the branches that another repository protects', () => {
    const other = createRepository()
    other.write({ '.gitkeel.json': '{ "protectedBranches": ["main"] }' })
    const project = { workspace: new ConventionsOnly(), cwd: createRepository().path }
    const text = `git -C '${other.path}' push origin --delete main`
    expect(lintFile('a.sh', text, { locale: 'en', project })).toMatchObject([{ rule: 'protected-branch' }])
  })

  test('follow the level that the user set', () => {
    const levelWith = (level) =>
      lintFile('a.sh', 'git push -f', { locale: 'en', config: { rules: { 'force-push': level } } })[0]?.level
    expect([levelWith('deny'), levelWith('ask'), levelWith('off')]).toEqual(['error', 'warning', undefined])
  })
})

test('code past a limit is reported, and does not pass as clean', () => {
  const text = `${'$('.repeat(2000)}git push -f${')'.repeat(2000)}`
  expect(lintFile('a.sh', text, { locale: 'en' })).toMatchObject([{ rule: 'limit', level: 'warning' }])
})

describe('which files hold shell code', () => {
  test.for([
    ['a.bash', '', 1],
    ['bin/run', '#!/usr/bin/env -S bash -e\n', 1],
    ['bin/run', '#! /bin/sh -e\n', 1],
    ['home/.bashrc', '', 1],
    ['.husky/pre-push', '', 1],
    ['app/.githooks/pre-push', '', 1],
    ['.git/hooks/post-commit', '', 1],
    ['.husky/README.md', '', 0],
    ['.githooks/pre-push', '#!/usr/bin/env python3\n', 0],
    ['a.sh', '#!/bin/zsh\n', 0],
    ['bin/run', '#!/usr/bin/fish\n', 0],
    ['notes.txt', '', 0],
  ])('%s starting %j has %i finding', ([path, head, findings]) => {
    expect(lintFile(path, `${head}git push -f\n`, { locale: 'en' })).toHaveLength(findings)
  })
})

describe('package.json', () => {
  cases('force-push', 'package.json', [
    String.raw`{ "scripts": { "a": "echo \"\u4f60好\\t\" &&\tgit push «-f»" } }`,
    String.raw`{ "scripts": { "a": "git\u0020push «\"--force\"» origin" } }`,
    '\uFEFF{\r\n  "scripts": {\r\n    "a": "git push «-f»"\r\n  }\r\n}\r\n',
    `{ "description": "git push -f", "scripts": { "//": "don't (ever)", "b": 1 } }`,
  ])
  cases('syntax', 'package.json', ['{ "scripts": { "a": "b" «"c"»: "d" } }'])
})

describe('workflows', () => {
  cases('force-push', WORKFLOW, [
    workflow('run: git push «-f»'),
    workflow('run: | # go\n          echo 你好\n\n          if true; then\n            git push «-f»\n          fi'),
    workflow('run: >-\n          git push\n          origin «+main»'),
    workflow('run: git push\n          «-f»'),
    workflow("run: 'echo ''a''; git push «-f»'"),
    workflow('run: "echo \\"\\U0001F600\\x41\\"\\n\\\n          git push «-f»"'),
    workflow("run: git push ${{ format('{0}}}', (inputs.remote)) }} «-f»"),
    workflow('run: |\n          git push «-f»').replaceAll('\n', '\r\n'),
    workflow('run: &push git push «-f»\n      - run: *push'),
    workflow('run: git push «-f»\n        shell: bash -e {0}', 'runs-on: windows-latest'),
    workflow(
      'run: git push «-f»',
      'runs-on: ${{ matrix.os }}\n    strategy: { matrix: { os: [ubuntu-latest, windows-latest] } }',
    ),
    workflow('run: git push -f', 'runs-on: windows-latest'),
    workflow('run: git push -f\n        shell: python'),
    workflow('run: git push -f', 'runs-on: ubuntu-latest\n    defaults: { run: { shell: pwsh } }'),
    workflow('uses: a/b@v1\n        with: { run: git push -f }'),
    workflow('run: git commit -m "${{ inputs.message }}"'),
    workflow("run: git commit -m '${{ inputs.message }}'"),
    workflow('run: rm -rf ${{ runner.temp }}/build'),
  ])
  cases('force-push', 'tools/action.yml', [
    'runs:\n  using: composite\n  steps:\n    - { shell: bash, run: git push «-f» }\n',
  ])
})

describe('untrusted-expression', () => {
  cases('untrusted-expression', WORKFLOW, [
    workflow('run: echo "«${{ github.event.pull_request.title }}»"'),
    workflow("run: echo '«${{github.head_ref || github.ref}}»'"),
    workflow("run: echo «${{ github.event['commits'][0].author.name }}»"),
    workflow('run: echo «${{ toJSON(github.event) }}»'),
    workflow('run: echo ${{ github.event.pull_request.number }} ${{ github.event.pull_request.head.sha }}'),
    workflow("run: echo ${{ contains(github.event.issue.title, 'x') }} ${{ github.head_ref == 'main' }}"),
    workflow("run: echo ${{ github.head_ref && 'pr' || 'push' }}"),
    workflow('run: echo "$TITLE"\n        env:\n          TITLE: ${{ github.event.issue.title }}'),
  ])
})

describe('syntax', () => {
  cases('syntax', 'a.sh', [
    'echo 好\n«fi»\n',
    '#!/bin/sh\nexec tclsh "$0" "$@"\nproc a {} { puts ( }\n',
    'tail -n +3 "$0" | tar x\nexit 0\n\u001F(((\'',
  ])
})

describe('crlf', () => {
  cases('crlf', 'a.sh', [
    '#!/bin/sh«»\r\nif true; then\r\n  echo\r\nfi\r\n',
    'echo a\necho b«»\r\n',
    'cat <<EOF\nHost: a\r\nEOF\nprintf "b\r\n"\n',
  ])
})

describe('unguarded-rm', () => {
  cases('unguarded-rm', 'a.sh', [
    'rm -rf «"$dir/"*»',
    "r''m -rf «$dir/a»",
    'rm -r «$a/b» "$(rm -r «$c/d»)"',
    'sudo rm -R -- «${dir}/build»',
    'dir=$1; rm --recursive «"$dir"/build»',
    'dir=$(cat where); rm -fr «$dir/»',
    'rm -rf «"$dir/a"»; [ -n "$dir" ]',
    'rm -rf "${dir:?}/a" "${dir:-/tmp}/a" "$dir" "./$dir/a" \'$dir/a\' "$HOME/.cache/a"',
    'cat <<EOF\n$(rm -r «$a/b»)\nEOF\n',
    'f() { cat <<EOF; }\n`rm -r «$a/b»`\nEOF\n',
    String.raw`$'\x72m' «$a/b» "-r"`,
    'r\\\nm -r «$a/b»',
    'rm -rf${VERBOSE:+v} «"$out/build"»',
    'rm {-r,-f} «"$out/build"»',
    'rm -rf «$a/b»\nrm -f $a/c\nrm «$a/d» -fR\nrm -rf $a\n',
    'rm -rf \\\n  «$a/b»\n',
    'rm -rf $(\n  ls\n) «$a/b»\n',
    `rm -rf ${'a '.repeat(200)}«$a/b»\n`,
    'rm -f "$dir/a"',
    ': "${dir:?}"; rm -rf "$dir/a"',
    '[ -z "$dir" ] && exit 1; rm -rf "$dir/a"',
    '[[ -d $dir ]] && rm -rf "$dir/a"',
    'dir=/tmp/build; rm -rf "$dir/a"',
    'dir="$base/out"; rm -rf "$dir/a"',
    'f() { local dir=$(mktemp -d); rm -rf "$dir/a"; }',
    'if [ "$name" ]; then dir=$(echo "$name" | tr a b); rm -rf $dir/; fi',
    'for dir in *; do rm -rf "$dir/a"; done',
  ])

  test('gives the guarded word', () => {
    expect(lintFile('a.sh', 'rm -r "$d"/a', { locale: 'en' })).toMatchObject([{ fix: '"${d:?}"/a' }])
  })
})

describe('piped-download', () => {
  cases('piped-download', 'a.sh', [
    '«curl -fsSL https://example.com/i | sh»',
    '«wget -qO- "$url" | tee log | sudo -E bash -s -- -y»',
    '«curl "$url" | bash -»',
    String.raw`«c\url "$url" | sh»`,
    '«eval $(curl "$url")»',
    '«bash <(curl "$url")»',
    '«/bin/bash -c "$(curl "$url")"»',
    '«eval "$(curl "$url")"»',
    '«sh < <(wget -O- "$url")»',
    'curl "$url" | tar x; curl "$url" | shasum; echo "curl x | sh"',
    'curl "$url" | bash parse.sh; curl "$url" | sh -c "cat > file"; curl "$url" | bash -n',
    'bash report.sh "$(curl "$url")"; curl -o i.sh "$url"; sh i.sh',
  ])
})

describe('waivers', () => {
  test('can be ignored', () => {
    const text = 'git push -f # gitkeel-ignore force-push'
    expect(lintFile('a.sh', text, { locale: 'en', ignoreWaivers: true })).toHaveLength(1)
  })

  cases('force-push', 'a.sh', [
    'git push -f # gitkeel-ignore force-push\ngit push «-f»\n',
    '# gitkeel-ignore commit, force-push -- a mirror\ngit push \\\n  -f\ngit push «-f»\n',
    'git push «-f» # gitkeel-ignore commit',
    'git push «-f» # gitkeel-ignore',
    'echo " # gitkeel-ignore force-push "; git push «-f»',
  ])
  cases('force-push', WORKFLOW, [
    workflow('run: git push -f # gitkeel-ignore force-push'),
    workflow('run: |\n          # gitkeel-ignore force-push\n          git push -f\n          git push «-f»'),
  ])
  cases('force-push', 'package.json', ['{ "scripts": { "a": "git push -f # gitkeel-ignore force-push" } }'])
})
