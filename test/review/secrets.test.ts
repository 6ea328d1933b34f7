import { expect, test } from 'vitest'
import { gateAsText } from '../../src/review/index.ts'
import { callTool } from '../../src/tools/tool.ts'
import { githubToken, privateKey } from '../support/secrets.ts'
import { around, benchWithDefect, createBench, numbers } from './support.ts'

const QUICK = { mode: 'quick' }
const PASSWORD = 'hunter-two'

const use = (task, name, args) =>
  callTool(
    task.tools.find((tool) => tool.name === name),
    args,
    undefined,
    'en',
  ).then(({ text }) => text)

test('no secret reaches a prompt or the ledger, and the user is told', async () => {
  const key = privateKey()
  const bench = createBench({ 'app.js': numbers(20), 'AGENTS.md': `Deploy with ${githubToken}.` })
  bench.repo.git('checkout', '-b', 'work')
  bench.repo.commit(`use ${githubToken}`, { 'app.js': around(`login("${githubToken}") // BUG`) })
  bench.repo.write({
    '.env': `DB=${PASSWORD}`,
    'deploy/id_ed25519': key,
    'notes.txt': `${key}last\n`,
    '.env.example': 'DB=',
  })
  bench.twists.find = ({ findings }) => ({ findings: findings.map((one) => ({ ...one, evidence: githubToken })) })
  expect(await bench.run(QUICK)).toMatchObject({
    postable: [{ line: 11, anchor: 'login("***") // BUG' }],
    withheld: ['.env', 'deploy/id_ed25519'],
    masked: ['app.js', 'notes.txt'],
  })

  const ledger = bench.repo.sh(`cd '${(await bench.ledger()).folder}'; cat log/* texts/*`)
  const seen = bench.tasks.map(({ prompt }) => prompt).join() + ledger
  expect([PASSWORD, githubToken, key.split('\n')[1]].filter((secret) => seen.includes(secret))).toEqual([])
  expect(seen).toMatch(/\+1 \| DB=\n[^]*\+4 \| last/)
  expect(gateAsText(await bench.gate(), { locale: 'en' })).toContain(
    'Secret files withheld from the model: .env, deploy/id_ed25519\nCredentials masked in: app.js, notes.txt',
  )
})

test('a secret file stays withheld under a new name, and then blocks', async () => {
  const bench = createBench({ '.env': `DB=${PASSWORD}\n${numbers(9)}` })
  bench.repo.sh('git mv .env settings.sh; echo "run it" >> settings.sh')
  expect(await bench.run(QUICK)).toMatchObject({ calls: 0, unreviewed: [{ path: 'settings.sh', reason: 'secret' }] })
})

test('a suggestion that would put a mask in place of a credential is dropped', async () => {
  const bench = benchWithDefect(`login("${githubToken}") // BUG`)
  const suggestion = { startLine: 11, endLine: 11, text: 'await login("***")' }
  bench.twists.find = ({ findings }) => ({ findings: findings.map((one) => ({ ...one, suggestion })) })
  expect((await bench.run(QUICK)).postable[0]).not.toHaveProperty('suggestion')
})

test.for([{}, { staged: true }, { base: 'HEAD~' }])('in %j, workers read only the reviewed tree', async (target) => {
  const bench = createBench({
    '.gitignore': 'local/\n',
    'app.js': 'old()\n',
    'gone.js': 'needle()\n',
    'lib/config.js': `needle("${githubToken}")\nneedle(2)\n`,
    'prod.env': `needle=${PASSWORD}\n`,
  })
  bench.repo.write({ 'app.js': 'needle(1)\n', 'local/notes.txt': `needle ${PASSWORD}`, '../outside.txt': PASSWORD })
  bench.repo.sh(`rm gone.js; ln -s local/notes.txt link; git add .; ${target.base ? 'git commit -qm work' : ''}`)
  await bench.run({ ...QUICK, ...target })
  const [task] = bench.tasks
  const read = (path, more) => use(task, 'read', { file_path: path, ...more })

  expect(await use(task, 'glob', { pattern: '**/*' })).toBe('.gitignore\napp.js\nlib/config.js\nlink')
  expect(await use(task, 'glob', { pattern: '*.js', path: 'lib' })).toBe('lib/config.js')
  expect(await use(task, 'grep', { pattern: 'needle\\W', path: null })).toBe(
    'app.js:1: needle(1)\nlib/config.js:2: needle(2)',
  )
  expect(await read(`${bench.repo.path}/lib/config.js`, { limit: 1 })).toBe(
    '1: needle("***")\nThe file goes on. Read from offset 2.',
  )
  expect([await read('.before/app.js'), await read('link')]).toEqual(['1: old()', '1: local/notes.txt'])
  for (const path of ['local/notes.txt', 'prod.env', '../outside.txt', '.git/config', 'gone.js']) {
    expect(await read(path)).toContain('is no text file of the reviewed code')
  }
  expect(JSON.stringify(await Array.fromAsync(task.tree.entries()))).not.toMatch(
    new RegExp(`${PASSWORD}|${githubToken}`),
  )
})
