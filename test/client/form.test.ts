import { expect, test } from 'vitest'
import { words as chatWords } from '../../src/client/chat/words.ts'
import { entryOf, read } from '../../src/client/settings/entry.ts'
import { fields, groups } from '../../src/client/settings/form.ts'
import { markedLines } from '../../src/client/settings/marks.ts'
import { choiceWords, words } from '../../src/client/settings/words.ts'
import { builtInRules } from '../../src/guard/rules/index.ts'

const fieldNamed = (id: string) => fields.find((field) => field.id === id)

test('each rule has one control, and a setting with no effect has none', () => {
  const ids = fields.map(({ id }) => id)
  expect(ids.filter((id) => id.startsWith('rules.'))).toEqual(builtInRules.map(({ id }) => `rules.${id}`))
  expect(ids.filter((id) => /strictCommit|useForceWithLease|requirePrBody|evidenceRequired/.test(id))).toEqual([])
})

test('no two controls have the same name', () => {
  for (const locale of ['en', 'zh']) {
    const labels = fields.map(({ label }) => label[locale])
    expect(labels.filter((label, index) => labels.indexOf(label) < index)).toEqual([])
  }
})

const choices = new Set(fields.flatMap(({ schema }) => schema.enum ?? []))

const messages = [
  ...Object.entries({ ...words, ...chatWords }),
  ...[...fields, ...groups].flatMap(({ id, label, help }) => [
    [`the label of ${id}`, label],
    [`the help of ${id}`, help],
  ]),
  ...[...choices].map((choice) => [`the choice ${choice}`, choiceWords[choice]]),
]

test('every message is there in both languages', () => {
  const isTranslated = ({ en, zh }) =>
    /^\P{Script=Han}+$/u.test(en) && (/\p{Script=Han}/u.test(zh) || zh === 'Git Bash')
  const lacking = messages.filter(([, message]) => !message || !isTranslated(message))
  expect(lacking.map(([name]) => name)).toEqual([])
})

test.for(fields)('the default of $id reads back as itself', (field) => {
  expect(read(field, entryOf(field.schema.default))).toEqual({ value: field.schema.default })
})

test.for([
  'main,dev',
  'main；dev',
  'main;dev',
  'main、dev，',
  'main dev main',
  '[main, dev]',
  '"main", "dev"',
  `["main", 'dev']`,
  '“main”，“dev”',
  '\uFEFFmain\r\ndev\r\n',
  '- main\n- dev',
])('the branch list %j is main and dev', (text) => {
  expect(read(fieldNamed('protectedBranches'), text)).toEqual({ value: ['main', 'dev'] })
})

test.for([
  ['protectedBranches', 'release/*, v[0-9], 发布', ['release/*', 'v[0-9]', '发布']],
  ['review.maxParallel', ' 8 ', 8],
  ['review.maxParallel', '', 4],
  ['review.subagentProvider', ' ', 'spawn'],
  ['commitInstructions', ' two\nlines ', ' two\nlines '],
  ['commitInstructions', ' \n ', ''],
])('%s reads %j as %j', ([id, entry, value]) => {
  expect(read(fieldNamed(id), entry)).toEqual({ value })
})

test.for([
  ['protectedBranches', 'main, origin/dev', '"origin/dev" starts with a remote'],
  ['protectedBranches', '[main, dev', '"[main" is not one branch name'],
  ['tools', '', 'lacks bash'],
  ['tools', 'terminal_send', 'lacks bash'],
  ['tools', 'Bash', 'write "bash"'],
  ...['../../outside', '/var/ledger'].map((text) => ['review.stateDir', text, 'inside the repository']),
  ...['0', '9', '2.5', '-1', '0x2', 'four'].map((text) => ['review.maxParallel', text, 'from 1 to 8']),
])('%s refuses %j', ([id, entry, problem]) => {
  expect(read(fieldNamed(id), entry)).toMatchObject({ problem: { en: expect.stringContaining(problem) } })
})

test.for([
  { spans: '4-6 0-1', shown: '1 [a]bcd[ef]' },
  { spans: '1-5 2-3 1-5', shown: '1 a[bcde]f' },
  { spans: '11-12 0-1', shown: '1 [a]bcdef|3 i[j]' },
  { spans: '5-8', shown: '1 abcde[f\ng]h' },
])('the spans $spans mark $shown', ({ spans, shown }) => {
  const ranges = spans.split(' ').map((range) => range.split('-').map(Number))
  const lines = markedLines(
    'abcdef\ngh\nij',
    ranges.map(([start, end]) => ({ start, end })),
  )
  const textOf = ({ line, pieces }) =>
    `${line} ${pieces.map(({ text, marked }) => (marked ? `[${text}]` : text)).join('')}`
  expect(lines.map(textOf).join('|')).toBe(shown)
})
