import { execFileSync } from 'node:child_process'
import { beforeAll, expect, test } from 'vitest'
import { inspectChecked, isolateGit, sharedRepository } from '../../support/guard.ts'
import { createRepository } from '../../support/repository.ts'

beforeAll(isolateGit)
const { path: cwd } = sharedRepository({ 'reply.md': String.raw`Renamed \`x\`.\n\nDone`, VERSION: '1.2.3' })
const config = { rules: { commit: 'off', pr: 'off', 'remote-change': 'off' } }

const findingsOn = (command, shell = 'bash') => inspectChecked(command, { cwd, config, shell }).findings

/** Runs the corrected command in the real shell, and gives the message that git recorded. */
function recordedBy(command, shell, program = shell) {
  const [{ rule, fix }] = findingsOn(command.replace('git commit', 'git commit --allow-empty'), shell)
  expect(rule).toBe('mangled-text')
  const { path, git } = createRepository()
  execFileSync(program, ['-c', fix], { cwd: path, env: { ...process.env, WHO: 'everyone' } })
  return git('log', '--format=%B')
}

test.for([
  ['git commit -m "make `parse` accept blanks"', 'make `parse` accept blanks'],
  ['git commit --message="run `npm test -- $X` first"', 'run `npm test -- $X` first'],
  ['git commit -m "thank $WHO for `a`" -m "It costs $5, or $0.50"', 'thank everyone for `a`\n\nIt costs $5, or $0.50'],
  ['git commit -m retry -m "```js\nrun()\n```"', 'retry\n\n```js\nrun()\n```'],
  ['git commit -m "make `date` optional"', 'make `date` optional'],
  ['git commit -m "quote $@ in the wrapper"', 'quote $@ in the wrapper'],
  ['git commit -m "follow $ref in schemas"', 'follow $ref in schemas'],
  [
    'git commit -m "check $? and keep ${workspaceFolder} in $schema"',
    'check $? and keep ${workspaceFolder} in $schema',
  ],
  ['git commit -m "explain `pwd`"', 'explain `pwd`'],
  ["git commit -m 'rename \\`old\\`'", 'rename `old`'],
  ['git commit -m "look in $PATH for git"', 'look in $PATH for git'],
  ['git commit -m "read ${GITHUB_TOKEN}"', 'read ${GITHUB_TOKEN}'],
  ['git commit -m "disable the "Save" button"', 'disable the "Save" button'],
  ['git commit -m "add\n\n```sh\nmake all\n```"', 'add\n\n```sh\nmake all\n```'],
  ['git commit -F - <<EOF\nkeep `export` lines\nEOF', 'keep `export` lines'],
  ['git commit -F - <<-EOF && echo\n\tthank $WHO for `env`\n\tEOF\necho', 'thank everyone for `env`'],
  ['git commit -m "$(cat <<EOF\nkeep `env`\n\nUse ${{ github.sha }}\nEOF\n)"', 'keep `env`\n\nUse ${{ github.sha }}'],
  [String.raw`git commit -m "add two\n\nIt was missing"`, 'add two\n\nIt was missing'],
  [String.raw`git commit -m 'add two\nsplit on "\n"'`, 'add two\nsplit on "\\n"'],
  [String.raw`git commit -m 'add two\nand a third'`, 'add two\nand a third'],
  ["git commit -m @'\nadd two\n\nIt was missing\n'@", 'add two\n\nIt was missing'],
])('in Bash, the correction of %j records %j', ([command, meant]) => {
  expect(recordedBy(command, 'bash')).toBe(meant)
})

const pwsh = process.env.GITKEEL_TEST_PWSH

test.skipIf(!pwsh).for([
  ['git commit -m "make `parse` and `npm test` work"', 'make `parse` and `npm test` work'],
  ['git commit -m "cap it at $5`n`nKeep `$null` apart from $true"', 'cap it at $5\n\nKeep `$null` apart from $true'],
  ['git commit -m @"\nrename `build`\n\nThanks to $env:WHO\n"@', 'rename `build`\n\nThanks to everyone'],
  [String.raw`git commit -m "add two\n\nIt was missing"`, 'add two\n\nIt was missing'],
])('in PowerShell, the correction of %j records %j', ([command, meant]) => {
  expect(recordedBy(command, 'pwsh', pwsh)).toBe(meant)
})

test.for([
  ['body="Renamed `oldName` as asked"; gh pr comment 1 -b "$body"'],
  ['cat > /tmp/b.md <<EOF\n## Why\n\n`env` was missing\nEOF\ngh pr create -t x -F /tmp/b.md'],
  ['echo "It costs $5 a month" | gh issue create -t x -F -'],
  [String.raw`printf "## Why\n\nIt needs ${'`env`'} too\n" | gh pr edit 1 -F -`],
  [String.raw`echo "First.\nSecond." | git commit -F -`],
  [`bash -c 'git commit -m "make \`parse\` faster"'`],
  ['gh release create v1 --notes "Adds `--force`"'],
  ['gh pr merge 1 -t "Use `x`"'],
  ['gh issue close 1 -c "Fixed in `main`."'],
  ['gh api repos/a/b/pulls/1/comments/2/replies -f body="Renamed `x`"'],
  ['gh api repos/a/b/issues/1/comments -f body=@reply.md'],
  ['gh pr comment 1 --body @reply.md'],
  ["gh pr create -t x --body - <<'EOF'\nText\nEOF"],
  ["gh pr comment 1 --body '$(cat reply.md)'"],
  ['git merge --no-ff dev -m "Merge `dev`"'],
  ['$b = "Renamed `oldName` as asked"; gh pr comment 1 -b $b', 'pwsh'],
])('%j is mangled', ([command, shell]) => {
  expect(findingsOn(command, shell).map(({ rule }) => rule)).toEqual(['mangled-text'])
})

test('a variable that holds a token would both mangle the text and leak', () => {
  const findings = findingsOn('gh issue comment 1 -b "The token is $env:GH_TOKEN"', 'pwsh')
  expect(findings.map(({ rule }) => rule)).toEqual(['mangled-text', 'secret'])
})

test.for([
  ['git commit -m "keep \\`parse\\` at \\$5"'],
  ['git commit -m "snapshot `date +%F` for staging"'],
  ['git commit -m "deploy `git rev-parse --short HEAD` to staging"'],
  ['make; gh pr comment 1 -b "It exited with $? today"'],
  ['git tag -a v1 -m "Release `cat VERSION`"'],
  ['git commit -m "`./make-message`"'],
  ['git commit -m "built from $(git rev-parse --short HEAD) today"'],
  ['name=x; git commit -m "rename $name to y"'],
  ['for pkg in a b; do git commit -m "bump $pkg to 2"; done'],
  ['. ./release.env; git commit -m "bump $pkg to 2"'],
  ['git commit -m "bump ${pkg} to $VERSION now"'],
  ['save() { git commit -m "save $1 now"; }; save x'],
  [`bash -c 'git commit -m "save $1 now"' _ x`],
  [`git commit -m "update $(ls | awk '{print $1}') now"`],
  ['echo "Now at `ls`"; git commit -m "add two"'],
  ['cat > run.sh <<EOF\necho `ls` $1\nEOF\ngit commit -m "add run.sh"'],
  ["git commit -F - <<'EOF'\nkeep `env` at $5\nEOF"],
  ['gh pr comment 1 -b "$(cat reply.md)"'],
  ['gh pr comment 1 -b @octocat'],
  [String.raw`git commit -m 'print a\nb as one line, from docs\nice.md'`],
  [String.raw`git commit -m $'add two\n\nIt was missing'`],
  [String.raw`git commit -m "$(printf 'add two\n\nIt was missing')"`],
  [String.raw`git commit -m 'turn \r\n into \n, and split on \n\n'`],
  [String.raw`git commit -m 'accept C:\new\name, src\node and app\npm.cmd'`],
  [String.raw`git commit -m 'escape "a\nb" and ${'`x\\ny z`'}'`],
  [String.raw`gh api graphql -f query='mutation { a(b: "One.\nTwo.") }'`],
  ['git commit -m "add two`n`nIt was `"missing`"`n- at `$5`tor so"', 'pwsh'],
  ['git commit -m "keep ``parse``"', 'pwsh'],
  ["git commit -m 'keep `parse` at $5'", 'pwsh'],
  ['$n = 2; git commit -m "add $n lines on $(Get-Date) for $env:USERNAME"', 'pwsh'],
])('%j arrives as it was meant', ([command, shell]) => {
  expect(findingsOn(command, shell)).toEqual([])
})

test('the corrected command also mends what another rule finds', () => {
  const { path, sh } = createRepository()
  sh('mkdir -p .git/hooks; echo "exit 1" >.git/hooks/pre-commit; chmod +x .git/hooks/pre-commit')
  const { findings } = inspectChecked('git commit -m "fix: accept `null` rows" -m "See above." --no-verify', {
    cwd: path,
  })
  expect(findings.map(({ rule }) => rule).sort()).toEqual(['mangled-text', 'skip-hooks'])
  expect(findings[0].fix).toBe('git commit -m "fix: accept \\`null\\` rows" -m "See above."')
})
