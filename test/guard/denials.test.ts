import { beforeAll, expect, test } from 'vitest'
import { explainDenial, explainQuestion, inspect } from '../../src/guard.ts'
import { inspectCommitMessage, inspectPullRequest } from '../../src/inspect.ts'
import { inspectChecked, isolateGit, labelledCommands, sharedRepository } from '../support/guard.ts'

beforeAll(isolateGit)
const { path: cwd } = sharedRepository({ 'secret.txt': 'Fix: hunter2.\n', 'ref.txt': '+hunter2' })

test.for([
  ['git push -f', 'git push --force-with-lease --force-if-includes'],
  ['git push -uf origin "$BRANCH"', 'git push --force-with-lease --force-if-includes -u origin "$BRANCH"'],
  ['git push -fo ci.skip --force-with-lease', 'git push --force-if-includes -o ci.skip --force-with-lease'],
  [
    'LANG=C git -C "my repo" push origin +main',
    'LANG=C git -C "my repo" push --force-with-lease --force-if-includes origin main',
  ],
  ['git push origin main +dev', 'git push --force-with-lease=dev --force-if-includes origin main dev'],
  [`bash -c 'git push -f origin "it'\\''s"'`, `git push --force-with-lease --force-if-includes origin 'it'\\''s'`],
  ['git commit -am "fix: close it."', "git commit -a -m 'fix: close it'"],
  ['git commit -m "Fix (ui) :  tidy" -m "Body."', `git commit -m 'fix(ui): tidy' -m "Body."`],
  ['git commit --message="feat（界面）：新增按钮。"', "git commit --message 'feat(界面): 新增按钮'"],
  [`git commit -m 'fix: keep $& and $(this).' -- a`, `git commit -m 'fix: keep $& and $(this)' -- a`],
  ['git commit -m "Update the parser"', undefined],
  ['git push --mirror', undefined],
  ['git push origin "+$BRANCH"', undefined],
  ['gh pr create -t x', undefined],
])('%s is corrected to %s', ([command, fix]) => {
  expect(inspectChecked(command, { cwd }).findings.map((finding) => finding.fix)).toEqual([fix])
})

test.for([
  ['cd app && git push -uf origin', '-uf', 'git push --force'],
  ['echo 完成; git push https://me:token@example.com +main', '+main', 'git push +refspec'],
  ['git commit -m "bad one" -m body', '"bad one"', 'git commit'],
  ['git worktree add ../x', 'git worktree add ../x', 'git worktree add'],
  ['echo a\r\necho b\r\ngit push --force\r\n', '--force', 'git push --force'],
])('in %j the finding points at %s', ([command, text, words]) => {
  const [finding] = inspect(command, { cwd }).findings
  expect([command.slice(finding.start, finding.end), finding.words]).toEqual([text, words])
})

test('a denial lists every violation, says that nothing ran, and repeats the guidance word for word', () => {
  const config = { commitInstructions: 'Use {{type}}: <b>$&</b>' }
  const verdict = inspect('git commit -m "Fix: it." && git push -f && gh pr create', { cwd, config })
  expect(explainDenial(verdict, 'en')).toMatchInlineSnapshot(`
    "gitkeel denied this call. Nothing in it ran.
    - [commit] git commit -m "Fix: it."
      The subject "Fix: it." is refused. Its type must be a lower-case English word, such as feat or fix. It must not end with a full stop.
      Use instead: git commit -m 'fix: it'
    - [force-push] git push -f
      This push can erase commits that you have not seen. Use --force-with-lease --force-if-includes in place of --force or -f.
      Use instead: git push --force-with-lease --force-if-includes
    - [pr] gh pr create
      The pull request has no title. Give one with --title; --fill and the editor do not count.
      The pull request has no body. Give one with --body or --body-file; --fill, --template and the editor do not count.
    Guidance: Use {{type}}: <b>$&</b>
    Guidance: Give the pull request a short title, and a body that says what changed, why, and how it was tested.
    Correct every point, then send the whole call again."
  `)
})

test('in Chinese too', () => {
  const verdict = inspect('git commit -m 更新 && git push origin +main', { cwd, locale: 'zh' })
  expect(explainDenial(verdict, 'zh')).toMatchInlineSnapshot(`
    "gitkeel 拒绝了本次调用，其中的命令均未执行。
    - [commit] git commit -m 更新
      提交标题“更新”不合规范。它不符合“type(scope): 摘要”的格式。
    - [force-push] git push origin +main
      此次推送可能覆盖你尚未看到的提交。+main 中的“+”会强制覆盖，即使带有 lease 也一样：请去掉“+”，改用 --force-with-lease。
      请改用：git push --force-with-lease --force-if-includes origin main
    指引：提交标题请写成“type(scope): 摘要”：type 用小写英文，如 feat、fix、docs、refactor、test、chore；scope 可省略；结尾不加句号。
    请修正以上各项，然后重新发送整条命令。"
  `)
})

test('every message is translated', () => {
  for (const { command } of labelledCommands().filter(({ rules }) => rules.length > 0)) {
    for (const { message } of inspect(command, { cwd, locale: 'zh' }).findings) expect(message).toMatch(/。$/)
  }
})

test('one question lists every worktree with its path and repository, and a refusal says not to try again', () => {
  const verdict = inspect('git worktree add ../a && git worktree remove ../b', { cwd })
  const question = explainQuestion(verdict, 'en')
  for (const part of ['add ../a', 'remove ../b', cwd]) expect(question).toContain(part)
  expect(explainDenial(verdict, 'en', 'Nobody could be asked.')).toMatch(
    /Nobody could be asked.*present workspace.*to the user/s,
  )
})

test('a call that will be denied does not ask', () => {
  expect(inspect('git worktree add ../a; git push -f', { cwd }).decision).toBe('deny')
})

test('a loop gives one finding, and a flood is cut short', () => {
  expect(inspect('for n in 1 2 3; do git push -f; done', { cwd }).findings).toHaveLength(1)
  expect(explainDenial(inspect('git push -f\n'.repeat(500), { cwd }), 'en')).toContain('and 480 more')
})

test.for([
  'git commit -F secret.txt',
  'git commit -m "$(cat secret.txt)"',
  'git commit -F - <secret.txt',
  'cp secret.txt m; git commit -F m',
  'read -r line <secret.txt; git commit -m"$line"',
  'git push origin main "$(cat ref.txt)"',
  'git push -f origin $(cat secret.txt)',
  'git worktree add "$(cat secret.txt)"',
  'git -c alias.c="commit -m \'$(cat secret.txt)\'" c',
  'git worktree "$(cat secret.txt)"; git push -f',
])('%s quotes nothing of the file', (command) => {
  const verdict = inspect(command, { cwd })
  expect(verdict.decision).not.toBe('allow')
  expect(JSON.stringify(verdict)).not.toContain('hunter2')
})

test.for([
  ['fix: plain\n', 'allow'],
  ['\uFEFF# Please enter a message\r\n\r\nfix: saved on Windows\r\n', 'allow'],
  ['fix: with a stop.\r\n', 'deny'],
  ['\n# ------------------------ >8 ------------------------\nfix: part of the diff\n', 'deny'],
])('the commit-msg file %j gives %s', ([text, decision]) => {
  expect(inspectCommitMessage(text, { cwd }).decision).toBe(decision)
})

test("a tool's pull request is text, whatever it holds", () => {
  expect(inspectPullRequest({ title: "'; git push -f #", body: '$(git push -f)' }, { cwd }).findings).toEqual([])
  expect(inspectPullRequest({ title: '--help', body: ' ' }, { cwd }).findings).toMatchObject([{ rule: 'pr' }])
})

test.for(['fix: allow cd ..', 'docs: explain git add .'])(
  '%s is not corrected, since its dots are a word',
  (subject) => {
    const [finding] = inspect(`git commit -m "${subject}"`, { cwd }).findings
    expect([finding.rule, finding.fix]).toEqual(['commit', undefined])
  },
)
