import { describe, expect, test } from 'vitest'
import { objectionTo } from '../../src/review/evidence/read-only.ts'
import { runCheck } from '../../src/review/index.ts'
import { benchWithDefect } from './support.ts'

const isInside = (path) => !/^(\/|\.\.)/.test(path)

test.for([
  'git diff HEAD~1 -- src',
  'git --no-pager log -5 --oneline --format="%h %s"',
  'git log -n 3 -S needle main..HEAD',
  'git show HEAD@{1}:app.js | head -20',
  'git blame -L 1,5 app.js',
  'git grep -n "/etc/.*" -- "*.js"',
  'git ls-files | wc -l',
  'git rev-parse --short HEAD && git cat-file -p HEAD',
  "grep -rn --include='*.js' -e -x . 2>/dev/null",
  "rg -g '*.ts' -C 2 'a|b' src 2>&1",
  '(cat a; tail -n 5 b) | wc < c',
  'wc -l <(git show HEAD:app.js)',
  "! grep x <<< 'text' # a comment",
  'l\\s -la',
])('%s only reads', (command) => {
  expect(objectionTo(command, isInside)).toBeUndefined()
})

test.for([
  ['npm test', 'not on the read-only list'],
  ['git push', 'not on the read-only list'],
  ['git -c core.pager=sh log', 'not on the read-only list'],
  ['git -C .. log', 'not on the read-only list'],
  ["'git diff'", 'not on the read-only list'],
  ['./cat a', 'not on the read-only list'],
  ['ls; rm a', '"rm"'],
  ['cat <(rm a)', '"rm"'],
  ['git diff --output=a', '--output=a'],
  ['git diff --out=a', '--out=a'],
  ['git diff -U --output=a', '--output=a'],
  ['git log --grep -- --output=a', '--output=a'],
  ['git diff --ext-diff', '--ext-diff'],
  ['git cat-file --textconv HEAD:a', '--textconv'],
  ['git grep -nO x', '-nO'],
  ['rg --pre sh x', '--pre'],
  ['grep -R x .', '-R'],
  ['grep -f ../a b', '-f'],
  ['tail -5f a', '-5f'],
  ['tail +1f a', '+1f'],
  ['cat ../a', '../a'],
  ['grep -e x /a', '/a'],
  ['git diff a /b', '/b'],
  ['wc < /a', '/a'],
  ['ls > a', 'redirects'],
  ['ls >& a', 'redirects'],
  ['cat <> a', 'redirects'],
  ['> a', 'not on the read-only list'],
  ['ls | cat >(cat)', 'expand'],
  ['cat ~/a', 'expand'],
  ['rg x *', 'expand'],
  ['cat {a,"/b"}', 'expand'],
  ['cat $A', 'expand'],
  ['cat "$(ls)"', 'expand'],
  ['PAGER=sh git log', 'PAGER=sh'],
  ['ls &', 'ls &'],
  ['ls() { rm a; }; ls', 'it uses'],
  ['cat <<E\n$(rm a)\nE', 'redirects'],
  ['ls (', 'does not parse'],
])('%s needs approval', ([command, objection]) => {
  expect(objectionTo(command, isInside).en).toContain(objection)
})

describe('runCheck', () => {
  async function checker() {
    const bench = benchWithDefect('fine()')
    bench.repo.sh('mkdir -p ../outside/deep src; touch ../outside/file; ln -s ../outside/deep link')
    const run = await bench.run({ mode: 'quick' })
    const ran = []
    const shell = {
      readOnly: false,
      run: async (...args) => (ran.push(args), { exitCode: 0, output: 'private output' }),
    }
    return { bench, ran, check: async (request) => runCheck(await bench.session(), shell, { ...run, ...request }) }
  }

  test('refuses what leaves the repository, through a link too, and what is out of range', async () => {
    const { check, ran } = await checker()
    for (const [request, message] of [
      [{ command: 'ls link' }, 'link is not a path in the repository'],
      [{ command: 'cat link/../file' }, 'is not a path in the repository'],
      [{ command: 'ls', cwd: 'link' }, 'cwd must be'],
      [{ command: 'ls', timeoutMs: 5 }, 'timeoutMs must be'],
      [{ command: ' ' }, 'must have 1 to'],
    ]) {
      await expect(check(request)).rejects.toThrow(message)
    }
    expect(ran).toEqual([])
  })

  test('leaves a receipt without the command or its output', async () => {
    const { bench, check, ran } = await checker()
    const { receiptId } = await check({ command: 'grep private ../app.js', cwd: 'src' })
    expect(ran).toEqual([['grep private ../app.js', `${bench.repo.path}/src`, 120_000]])
    const log = bench.repo.sh(`cat ${(await bench.ledger()).folder}/log/*`)
    expect(log).toContain(receiptId)
    expect(log).not.toContain('private')
  })
})
