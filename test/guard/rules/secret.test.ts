import { spawnSync } from 'node:child_process'
import { beforeAll, expect, test, vi } from 'vitest'
import { explainDenial, inspect } from '../../../src/guard.ts'
import { GitReader } from '../../../src/repo/reader.ts'
import { inspectChecked, isolateGit, rulesBrokenBy, sharedRepository } from '../../support/guard.ts'
import { createRepository } from '../../support/repository.ts'
import { githubToken, noise, privateKey } from '../../support/secrets.ts'

beforeAll(isolateGit)

const password = noise(14)
const COMMIT = 'git commit -qm "fix: x"'
const KEY = `echo 'token = "${githubToken}"' > app/key.js`
const ENV = `echo 'DB_PASSWORD=${password}' > .env`
const IGNORED = `${ENV}; echo .env > .gitignore`
const COMMITTED = `${KEY}; git add -A; ${COMMIT}`

function project(setup) {
  const repository = createRepository({ 'a.txt': '', 'app/b.txt': '' })
  repository.sh(`git init -q --bare ../remote.git; git remote add origin ../remote.git; git push -qu origin main
    echo more >> a.txt; ${setup}`)
  return repository
}

const stops = (command, cwd, shell) => rulesBrokenBy(command, { cwd, shell }).includes('secret')

/** Runs the command, and counts the credentials in the history that `git log` shows from there. */
function leaksAfter(command, cwd, log) {
  const count = () =>
    spawnSync('bash', ['-c', `${log} -U0 | grep -v ^@@ | grep -c -e '^[+ ].*${githubToken}' -e '^+.*${password}'`], {
      cwd,
    }).stdout.toString()
  const before = count()
  spawnSync('bash', ['-c', command], { cwd })
  return Number(count()) > Number(before)
}

test.for(
  [
    [KEY, `git add -A && ${COMMIT}`],
    [KEY, `cd app; git add *.js; ${COMMIT}`],
    [KEY, `git add a.txt && ${COMMIT}`],
    [KEY, `${COMMIT} -a`],
    [KEY, `git update-index --add app/key.js && ${COMMIT}`],
    [KEY, `git update-index --add a.txt && ${COMMIT}`],
    [KEY, `git add . ':!app/key.js' && ${COMMIT}`],
    [KEY, `git add -A && git reset -q HEAD app && ${COMMIT}`],
    [KEY, `git add $(git ls-files -o) && ${COMMIT}`],
    [KEY, `sed -i 's/".*"/env.TOKEN/' app/key.js && git add -A && ${COMMIT}`],
    [KEY, `file app/key.js; git add -A && ${COMMIT}`],
    [KEY, `rm -r app && git add -A && ${COMMIT}`],
    [':', `${KEY} && git add . && ${COMMIT}`],
    [':', `echo ${githubToken} >> app/b.txt && ${COMMIT} -a`],
    [`${KEY}; git add -A`, COMMIT],
    [`${KEY}; git add -A`, `${COMMIT} a.txt`],
    [`${KEY}; git add -A`, `git restore --staged app/key.js && ${COMMIT}`],
    [`${KEY}; git add -A; echo clean > app/key.js`, `git add a.txt && ${COMMIT}`],
    [`${KEY}; git add -A; echo clean > app/key.js`, `${COMMIT} -a`],
    [`git add -A; ${KEY}`, COMMIT],
    [`${KEY}; git add -A; git stash -q`, `git stash pop -q && git add -A && ${COMMIT}`],
    [`${COMMITTED}; echo more >> app/key.js`, `${COMMIT} -a`],
    [`${COMMITTED}; git mv app/key.js key.js`, COMMIT],
    [ENV, `git add . && ${COMMIT}`],
    [ENV, `echo .env >> .gitignore && git add . && ${COMMIT}`],
    [`${ENV}; git add -A`, `git rm -q --cached .env; echo '*.env' > .gitignore; git add -A; ${COMMIT}`],
    [`${ENV}; git add -A`, `echo .env > .gitignore; git add -A; ${COMMIT}`],
    [IGNORED, `git add -A && ${COMMIT}`],
    [IGNORED, `echo dist > .gitignore && git add -A && ${COMMIT}`],
    [IGNORED, `echo dist >> .gitignore && git add -A && ${COMMIT}`],
    [IGNORED, `rm .gitignore && git add -A && ${COMMIT}`],
    [IGNORED, `rm .gitignore && git add a.txt && ${COMMIT}`],
    [IGNORED, `sed -i s/dist/build/ .gitignore && git add -A && ${COMMIT}`],
    [IGNORED, `uname >> .gitignore; git add -A && ${COMMIT}`],
    [`${IGNORED}; mkdir x; mv .env x; echo x/ > .gitignore`, `echo dist > .gitignore && git add . && ${COMMIT}`],
    [IGNORED, `git add -f .env && ${COMMIT}`],
    [IGNORED, `cp .env app/prod.env && git add -A && ${COMMIT}`],
    ['echo .env > .gitignore', `${ENV}; git add -A && ${COMMIT}`],
    [`${KEY}; echo app/ > .gitignore`, `git add --force app && ${COMMIT}`],
    [`${ENV}; rm -rf .git`, `git init -q && git add . && ${COMMIT}`],
    [`${IGNORED}; rm -rf .git`, `git init -q && git add . && ${COMMIT}`],
  ].map(([setup, command], at) => [at, setup, command]),
)('commit %i is denied exactly when git would record a credential', ([, setup, command]) => {
  const { path: cwd } = project(setup)
  expect(stops(command, cwd), command).toBe(leaksAfter(command, cwd, 'git log'))
})

test.for(
  [
    [COMMITTED, 'git push'],
    [COMMITTED, 'git switch -c topic && git push -u origin HEAD'],
    [COMMITTED, 'git push origin HEAD~1:refs/heads/old'],
    [`${COMMITTED}; git rm -q app/key.js; ${COMMIT}`, 'git push origin main'],
    [`${COMMITTED}; git rm -q app/key.js; ${COMMIT}`, `${COMMIT} --amend --allow-empty && git push`],
    [COMMITTED, 'git rm -q --cached app/key.js && git commit --amend --no-edit && git push'],
    [COMMITTED, 'git commit --amend --no-edit && git push'],
    [COMMITTED, `git reset --soft HEAD~1 && git restore --staged app && ${COMMIT} && git push`],
    [COMMITTED, `git reset --soft HEAD~1 && ${COMMIT} && git push`],
    [`${COMMITTED}; git push -q; echo more >> app/key.js; ${COMMIT} -a`, 'git push'],
    [`git switch -qc topic; ${COMMITTED}; git switch -q main`, 'git push origin main'],
    [`git switch -qc topic; ${COMMITTED}; git switch -q main`, 'git push --all'],
    [`git switch -qc topic; ${COMMITTED}; git switch -q main`, 'git merge topic && git push'],
    [`${COMMITTED}; git tag v1; git reset -q --hard HEAD~1`, 'git push --tags'],
    [`git commit -qam "fix: use ${githubToken}"`, 'git push'],
  ].map(([setup, command], at) => [at, setup, command]),
)('push %i is denied exactly when the remote would get a credential', ([, setup, command]) => {
  const { path: cwd } = project(setup)
  expect(stops(command, cwd), command).toBe(leaksAfter(command, cwd, 'git -C ../remote.git log --all'))
})

test.for([
  ['.env', 'PORT=3000', true],
  ['.env', 'API_KEY=your-key-here\nPORT=3000', false],
  ['.env.example', `DB_PASSWORD=${password}`, false],
  ['.env.test', 'DATABASE_URL=postgres://app:app@localhost/app\nJWT_SECRET=test', false],
  ['.env.production', `export JWT_SECRET="${password}"\r\n`, true],
  ['.npmrc', `//registry.example/:_authToken=${noise(36)}`, true],
  ['.npmrc', '//registry.example/:_authToken=${NPM_TOKEN}', false],
  ['prod.tfvars', `db_password = "${password}7"`, true],
  ['secret.yaml', 'key: db-credentials', false],
  ['deploy', privateKey(), true],
  ['ca.pem', '-----BEGIN CERTIFICATE-----\n', false],
  ['sign.p12', Buffer.from([48, 130, 0, 1]), true],
  ['out.log', Buffer.from(`\uFEFF${githubToken}`, 'utf16le'), true],
  ['naïve "name".js', githubToken, true],
  ['a.js', `'${githubToken}' // gitkeel-ignore secret`, false],
  ['fixtures/a.js', githubToken, false],
])('a new file %s, case %#', ([name, content, isDenied]) => {
  const {
    path: cwd,
    write,
    git,
  } = createRepository({ '.gitkeel.json': '{ "secrets": { "allowPaths": ["fixtures/"] } }' })
  write({ [name]: content })
  expect(stops(`git add -A; ${COMMIT}`, cwd, 'pwsh')).toBe(isDenied)
  git('add', '-A')
  expect(stops(COMMIT, cwd)).toBe(isDenied)
})

const { path: cwd } = sharedRepository({
  '.env': `DB_PASSWORD=${password}\n`,
  'run.log': `a\n${githubToken}\n`,
  'ok.md': 'Fine',
})

test.for([
  ['gh gist create ok.md *.log', true],
  ['gh gist create < .env', true],
  ['tail -5 run.log | gh pr comment 1 -F -', true],
  ['gh issue create -t x -b "Settings: $(cat .env)"', true],
  ['gh issue create -t x -F .env', true],
  ['gh issue comment 1 -F - <<EOF\n$(printenv | sort)\nEOF', true],
  ['gh release upload v1 "run.log#Log"', true],
  ['gh api repos/a/b/issues -F body=@run.log', true],
  ['git tag -a v1 -F run.log', true],
  ['env | sort > vars.txt && gh gist create vars.txt', true],
  ['env | sort | grep ^LANG > vars.txt && gh gist create vars.txt', false],
  ['env | grep -i token | gh gist create', true],
  ['env | grep -v ^PATH | gh gist create', true],
  ['env | grep -viE "token|secret" | gh gist create', false],
  ['env | grep -c TOKEN | gh gist create', false],
  ['gh variable set DEPLOY -b "$(cat run.log)"', true],
  ['gh variable set TOKEN --body "$(gh auth token)"', true],
  ['gh repo edit -d "$(cat run.log)"', true],
  ['gh project item-create 1 --title x --body "$(cat run.log)"', true],
  ['git submodule add "https://me:$(tail -1 run.log)@github.com/me/lib" lib', true],
  ['git submodule add https://github.com/me/lib lib', false],
  ['sed -n 1,5p run.log | gh gist create', true],
  ['sed -n 3,5p run.log | gh gist create', false],
  ['grep -in GHP run.log | gh gist create', true],
  ['cat -n run.log | gh gist create', true],
  ['cat -n run.log | head -1 | gh gist create', false],
  ['env | grep -i keyboard | gh gist create', false],
  ['gh variable set KEY -b "$NEXT_PUBLIC_API_KEY"', false],
  ['gh api graphql -f query=x -f after="$NEXT_PAGE_TOKEN"', false],
  ['cat -n ok.md | gh gist create', false],
  ['jq -Rs "{body: .}" run.log | gh api repos/a/b/issues --input -', true],
  ['grep -v "^#" .env | gh gist create', true],
  ['cut -d= -f1 .env | gh gist create', false],
  ['all=$(env); gh issue create -t x -b "$all"', true],
  ['all=$(env); gh issue create -t x -b "$(uname)"', false],
  ['env > ../vars; gh issue create -t x -b "$(cat ../vars)"', true],
  ['gh issue create -t x -b "It is ${GH_TOKEN}"', true],
  ['echo "key: $OPENAI_API_KEY" | gh gist create', true],
  ['gh issue create -t x -b "Its length is ${#GH_TOKEN}, on ${HOSTNAME}"', false],
  ['GH_TOKEN=$BOT_TOKEN gh issue create -t x -b "On ${HOSTNAME}"', false],
  ['gh gist create ok.md', false],
  ['gh issue create -t x -b "Names: $(cat .env | cut -d= -f1)"', false],
  ['gh secret set TOKEN < run.log', false],
  ['gh api -X PUT repos/a/b/actions/secrets/X -F value=@run.log', false],
])('%s is denied: %s', ([command, isDenied]) => {
  expect(stops(command, cwd)).toBe(isDenied)
})

test.for(
  [
    `git commit -m "Rotate ${githubToken}."`,
    `git commit -m "Fix: ${'x'.repeat(70)} ${githubToken}"`,
    `git push -f https://me:${githubToken}@github.com/me/app.git dev`,
    `GH_TOKEN=${password} gh pr merge 1`,
    `gh pr comment 1 -b "Use \`${githubToken}\` here"`,
    `git push origin "${githubToken}`,
    'gh gist create run.log .env',
  ].map((command, at) => [at, command]),
)('verdict %i repeats no part of a credential', ([, command]) => {
  const verdict = inspectChecked(command, { cwd })
  expect(verdict.decision).not.toBe('allow')
  expect(JSON.stringify(verdict) + explainDenial(verdict, 'en')).not.toMatch(
    new RegExp(`${githubToken.slice(4, 12)}|${password}`),
  )
})

test.for([
  ['git diff | gh gist create', true],
  ['gh pr comment 1 -b "Proposed: $(git diff HEAD -- app)"', true],
  ['git diff > ../fix.patch && gh gist create ../fix.patch', true],
  ['git diff a.txt | gh gist create', false],
  ['git diff --stat | gh gist create', false],
  ['git diff | wc -l | gh gist create', false],
  ['git diff | grep -v ghp_ | gh gist create', false],
  ['gh pr comment 1 -b "Patch $(git diff | git patch-id)"', false],
  ['git diff > ../p; sed -i "s/ghp_.*/X/" ../p; gh gist create ../p', false],
])('with a key in an edit, %s is denied: %s', ([command, isDenied]) => {
  expect(stops(command, project(`echo ${githubToken} >> app/b.txt`).path)).toBe(isDenied)
})

test.for([
  ['echo "//registry/:_authToken=${NPM_TOKEN}" > .npmrc', true],
  ["echo '//registry/:_authToken=${NPM_TOKEN}' > .npmrc", false],
  ['echo "TOKEN=$(gh auth token)" > app/config.sh', true],
  ['echo "T=$NPM_TOKEN # gitkeel-ignore secret" > t.txt', false],
  ['env > debug.txt', true],
  ['env > ../debug.txt; date > built.txt', false],
  ['echo debug.txt >> .gitignore; env > debug.txt', false],
  ['cp .env .env.example', true],
  ['sed "s/=.*/=/" .env > .env.example', false],
  ['grep ^REDIS .env > .env.example', false],
  [`echo DB_PASSWORD=${noise(16)}9 > .env.example`, false],
])('a commit after %s is denied: %s', ([writing, isDenied]) => {
  const { path } = project(
    `printf 'DB_PASSWORD="${password}9"\nREDIS_PASSWORD=minioadmin123\n' > .env; echo .env > .gitignore`,
  )
  expect(stops(`${writing}; git add -A && ${COMMIT}`, path)).toBe(isDenied)
})

test.for(['git remote -v', 'git config --list'])('%s is posted only while no address holds a token', (printer) => {
  const { path, git } = project(':')
  const command = `gh issue create -t x -b "$(${printer})"`
  expect(stops(command, path)).toBe(false)
  git('remote', 'add', 'fork', `https://me:${githubToken}@github.com/me/app`)
  expect(stops(command, path)).toBe(true)
})

test('a diff is searched by its added lines, and its paths can be waived', () => {
  const { path, sh } = project(`${COMMITTED}; echo more >> app/key.js`)
  const command = 'cd app && git diff . | gh gist create'
  expect(stops(command, path)).toBe(false)
  sh(`echo ${githubToken} >> app/b.txt`)
  expect(inspect(command, { cwd: path }).findings[0].message).toContain('app/b.txt:1 (GitHub token)')
  sh(`echo '{ "secrets": { "allowPaths": ["app/"] } }' > .gitkeel.json`)
  expect(stops(command, path)).toBe(false)
})

test("a variable's value is not taken for prose", () => {
  expect(rulesBrokenBy(String.raw`gh variable set FORMAT -b "one\n\ntwo $region"`, { cwd })).toEqual([])
})

test('a denial names the commit, the file, the line and the kind', () => {
  const { path, git } = project(`printf 'a\\nb\\n%s\\n' ${githubToken} >> a.txt; ${COMMIT} -a`)
  expect(inspect('git push', { cwd: path }).findings[0].message).toContain(
    `${git('rev-parse', '--short=7', 'HEAD')} a.txt:4 (GitHub token)`,
  )
})

test.for([
  ['git status; gh pr view', 0],
  ['gh pr comment 1 -b Done', 0],
  [COMMIT, 1],
  [`git add -A && ${COMMIT}`, 1],
  ['git push', 1],
  [`git add -A && ${COMMIT} && git push -u origin main`, 2],
])('%s takes %i git processes, whatever the number of files', ([command, count]) => {
  const { path } = project(`for n in $(seq 40); do echo $n > $n.txt; done; git add 1*; ${COMMIT}; git add 2*`)
  const calls = vi.spyOn(GitReader.prototype, 'bytes')
  expect(inspect(command, { cwd: path }).decision).toBe('allow')
  expect(new Set(calls.mock.calls.map(([args]) => args.join(' '))).size).toBe(count)
  calls.mockRestore()
})

test('a merge is not blamed for a key that the other branch has', () => {
  const merged = `git switch -qc topic; ${COMMITTED}; git switch -q main; git merge -q --no-ff --no-commit topic`
  const { path, sh } = project(merged)
  expect(stops(COMMIT, path)).toBe(false)
  sh(`${ENV}; git add .env`)
  expect(stops(COMMIT, path)).toBe(true)
})

test.for([COMMIT, 'git diff | gh gist create'])('%s is asked about when git cannot list the changes', (command) => {
  const { path } = project('echo broken >.git/index')
  const { decision, findings } = inspectChecked(command, { cwd: path })
  expect([decision, findings[0].rule]).toEqual(['ask', 'secret'])
  expect(findings[0].message).toContain('could not be searched')
})
