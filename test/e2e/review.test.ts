// `gitkeel review` of the packed package, against a scripted endpoint.
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { startEndpoint, toolCall } from '../review/endpoint.ts'
import { replyTo } from '../review/reviewer.ts'
import { around, never, NOTE, numbers } from '../review/support.ts'
import { newUser, nodes } from '../support/cli-user.ts'

const DEFECT = 'divide(total, count) // BUG'
const KEY = 'key-of-the-endpoint'

/** A user on a branch whose one commit has a defect. */
async function setUp(node = process.execPath) {
  const [user, endpoint] = await Promise.all([newUser(node), startEndpoint()])
  const repo = user.repository
  repo.commit('feat: start', { 'app.js': numbers(20) })
  repo.git('checkout', '-b', 'work')
  repo.commit('feat: divide', { 'app.js': around(DEFECT) })
  const env = { GITKEEL_BASE_URL: endpoint.url, GITKEEL_MODEL: 'scripted', GITKEEL_API_KEY: KEY }
  const review = (args = [], options = {}) =>
    user.run('gitkeel', ['review', ...args], { ...options, env: { ...env, ...options.env } })
  const report = async (...args) => JSON.parse((await review(['--json', '--mode=quick', ...args])).stdout)
  /** On a terminal, where `input` is typed. */
  const typed = (command, input) => user.run('script', ['-qec', command, '/dev/null'], { input, env })
  return { user, repo, endpoint, review, report, typed }
}

test.for(nodes)('blocks, passes after the fix, and agrees with the gate, on $version', async ({ path }) => {
  const { user, repo, endpoint, review } = await setUp(path)
  const first = await review([], { env: { OPENAI_ORG_ID: 'org-private', OPENAI_API_KEY: 'for-openai' } })
  expect(first).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/^Review gate: blocked.*app\.js:11:1: warning.*gitkeel review dismiss/s),
    stderr: expect.stringMatching(/^This review takes about 6 calls.*Tokens: 6,000 in \(4,800 of them cached\)/s),
  })
  expect(endpoint.requests[0]).toMatchObject({
    path: '/v1/chat/completions',
    headers: { authorization: `Bearer ${KEY}` },
    body: { model: 'scripted' },
  })
  expect(JSON.stringify(endpoint.requests)).not.toMatch(/org-private|for-openai/)
  expect((await user.run('dsh-review-gate', ['--ai-only'])).exitCode).toBe(1)

  repo.write({ 'app.js': around(`if (!count) return // FIX\n${DEFECT}`) })
  expect(await review()).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/passed.*Fixed since/s) })
  expect((await user.run('dsh-review-gate', ['--ai-only'])).exitCode).toBe(0)
})

test("the command and the gate take the ledger's folder from the user's settings", async () => {
  const { user, repo, report } = await setUp()
  user.write(user.settingsFile, JSON.stringify({ review: { stateDir: '.reviews' } }))
  const { runId } = await report()
  expect(repo.sh('ls .reviews')).toBe('ledger')
  expect(JSON.parse((await user.run('dsh-review-gate', ['--ai-only'])).stdout).runId).toBe(runId)
})

test('a file in the repository that takes its output is no part of the change', async () => {
  const { user, repo, endpoint } = await setUp()
  const command = `gitkeel review --base-url ${endpoint.url} --model scripted --json > report.json 2> progress.txt`
  await user.run('sh', ['-c', command])
  expect(JSON.parse(repo.sh('cat report.json'))).toMatchObject({ complete: true, reviewed: { files: 1 } })
})

test('with nothing to review it says so, and needs no model', async () => {
  const { gitkeel } = await newUser()
  expect(await gitkeel('review')).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('There is no change') })
})

test('prints a finished review in each format, with no model', async () => {
  const { user, report } = await setUp()
  const { open } = await report()
  const printed = async (format) => (await user.gitkeel('review', '--mode=quick', '--format', format)).stdout
  expect(await printed('markdown')).toMatch(/^## Review gate: blocked.*### `app\.js:11`/s)
  expect(JSON.parse(await printed('sarif')).runs[0].results).toMatchObject([
    { partialFingerprints: { 'gitkeel/v1': open[0].fingerprint } },
  ])
})

test.for([
  [[], ['app.js', 'lib/later.js', 'lib/staged.js', 'loose.js']],
  [['--staged'], ['lib/staged.js']],
  [['--uncommitted'], ['lib/staged.js', 'loose.js']],
  [
    ['--base', 'main'],
    ['app.js', 'lib/later.js'],
  ],
  [['--commit', 'HEAD~'], ['app.js']],
  [
    ['-C', 'lib', '.'],
    ['lib/later.js', 'lib/staged.js'],
  ],
  [['loose.js', '--uncommitted'], ['loose.js']],
])('%j reviews %j', async ([args, files]) => {
  const { repo, report } = await setUp()
  repo.commit('feat: later', { 'lib/later.js': 'a() // BUG\n' })
  repo.sh('echo "b() // BUG" > lib/staged.js; git add .; echo "c() // BUG" > loose.js')
  expect((await report(...args)).open.map(({ file }) => file)).toEqual(files)
})

test('workers read the reviewed tree, are told of a wrong call, and may answer in prose', async () => {
  const { repo, endpoint, report } = await setUp()
  repo.write({ '.env': 'PASSWORD=withheld-words' })
  const calls = [
    toolCall('read', '{"file_path": ".before/app.js", "limit": 1}'),
    toolCall('grep', '{"pattern": "divide|words"}'),
    toolCall('read', '{"path": "app.js"}'),
    toolCall('read', '{broken'),
    toolCall('bash', '{}'),
  ]
  let seen
  endpoint.script = async (task, results) =>
    calls[(seen = results).length] ?? { role: 'assistant', content: `Done: ${JSON.stringify(await replyTo(task))}` }
  expect(await report()).toMatchObject({ open: [{ anchor: DEFECT }], withheld: ['.env'] })
  expect(seen).toEqual([
    expect.stringMatching(/^1: line\(1\)\nThe file goes on/),
    `app.js:11: ${DEFECT}`,
    expect.stringMatching(/^Error: file_path/),
    expect.stringMatching(/^Error: .*JSON/),
    'Error: There is no tool "bash".',
  ])
  expect(endpoint.requests.at(-1).body.messages[2].reasoning_content).toBe('Thinking.')
  expect(JSON.stringify(endpoint.requests)).not.toContain('withheld-words')
})

test.for([
  [{ status: 402, error: 'Insufficient Balance' }, /402 Insufficient Balance/, 1],
  [{ status: 401, error: `Wrong key ${KEY}` }, /401 Wrong key \*\*\*/, 1],
  [{ error: 'No such route' }, /No such route/, 4],
])('a provider that says %j is quoted, and the run resumes', async ([refusal, words, requests]) => {
  const { endpoint, report } = await setUp()
  endpoint.script = () => refusal
  expect((await report()).reasons.join()).toMatch(words)
  expect(endpoint.requests).toHaveLength(requests)
  endpoint.script = undefined
  expect((await report()).reasons).toEqual(['Open findings: 1.'])
})

test('a busy provider is tried again, and one that hangs up is named', async () => {
  const { endpoint, report } = await setUp()
  endpoint.script = () => (endpoint.requests.length <= 3 ? { status: 429, error: 'Slow down' } : undefined)
  expect((await report()).reasons).toEqual(['Open findings: 1.'])
  const secure = endpoint.url.replace('http:', 'https:')
  expect((await report('--mode=deep', '--base-url', secure)).reasons.join()).toContain('Cannot reach https://127.0.0.1')
})

test('shows the plan, and asks before it goes over the budget', async () => {
  const { endpoint, review, typed } = await setUp()
  expect((await review(['--dry-run', '--max-calls=2'])).stdout).toMatch(
    /app\.js {2}\+1 -0.*about 6 calls.*over the budget/s,
  )
  expect(await review(['--max-calls=2'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/No call.*--yes/),
  })
  expect((await typed('gitkeel review --max-calls=2', 'n\n')).exitCode).toBe(2)
  expect(endpoint.requests).toEqual([])
  expect((await review(['--max-calls=2', '--yes'])).exitCode).toBe(1)
})

test('a terminal shows the progress', async () => {
  const { endpoint, user } = await setUp()
  const { promise: shown, resolve } = Promise.withResolvers()
  endpoint.twists.verify = () => shown
  const command = `gitkeel review --base-url ${endpoint.url} --model scripted`
  const run = user.run('script', ['-qec', command, '/dev/null'])
  run.stdout.on('data', (chunk) => String(chunk).includes('Checking the claims: 0 of 2') && resolve({}))
  expect((await run).exitCode).toBe(1)
})

test('Ctrl-C keeps the finished work', async () => {
  const { endpoint, review, report } = await setUp()
  endpoint.twists.verify = never
  const run = review(['--mode=quick'])
  await vi.waitFor(() => expect(endpoint.requests).toHaveLength(3), { timeout: 60_000 })
  run.kill('SIGINT')
  expect(await run).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('interrupted') })
  endpoint.twists = {}
  expect([(await report()).open.length, endpoint.requests.length]).toEqual([1, 4])
})

test.for([[[]], [['--commit', 'HEAD']]])('only a person dismisses a finding of %j', async ([target]) => {
  const { review, report, typed } = await setUp()
  const id = (await report(...target)).open[0].fingerprint
  expect(await review(['dismiss', id, '--note', NOTE], { input: 'y\n' })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Only a person'),
  })
  expect((await typed(`gitkeel review dismiss ${id} --note '${NOTE}'`, 'n\n')).exitCode).toBe(1)
  expect(await typed(`gitkeel review dismiss ${id} --as intentional`, `too short\n${NOTE}\ny\n`)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/app\.js:11.*Dismissed/s),
  })
  expect(await report(...target)).toMatchObject({ ok: true, waivers: [{ by: 'user', disposition: 'intentional' }] })
})

test('scores a model on cases whose labels are ranges of lines', async () => {
  const { user, repo, review } = await setUp()
  const expected = [
    [12, 9],
    [15, 20],
  ].map((lines) => ({ bugId: String(lines), file: 'app.js', lines }))
  const [sha, base] = ['HEAD', 'main'].map((ref) => repo.git('rev-parse', ref))
  user.write('cases.json', `\uFEFF${JSON.stringify([{ id: 'one', sha, base, expected }])}\r\n`)
  const { stdout, exitCode } = await review(['eval', join(user.home, 'cases.json'), '--mode=quick'])
  expect([exitCode, JSON.parse(stdout)]).toMatchObject([0, { cohort: 'scripted quick', recall: 0.5, precision: 1 }])
})

test.for([
  [[], /Name a model/],
  [['--model', 'alone'], /Name a model/],
  [['--base-url', 'api.example', '--model', 'm'], /no http or https URL/],
  [['--base', ''], /It is empty/],
  [['--staged', '--commit', 'HEAD'], /cannot be used with/],
  [['--commit', 'nope'], /names no commit/],
  [['a.txt'], /No changed file/],
  [['..'], /is outside/],
])('%j is an error', async ([args, message]) => {
  const { user } = await setUp()
  expect(await user.gitkeel('review', ...args)).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) })
})

test('is listed, and has help in both languages', async () => {
  const user = await newUser()
  expect((await user.gitkeel('--help')).stdout).toMatch(/^ {2}review +have a model/m)
  expect((await user.gitkeel('help', 'review')).stdout).toContain('--base-url')
  expect((await user.run('gitkeel', ['review', '-h'], { env: { GITKEEL_LANG: 'zh' } })).stdout).toContain('审查深度')
})
