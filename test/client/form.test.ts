import { expect, test } from 'vitest'
import { entryOf, read } from '../../src/client/entry.ts'
import { choicesOf, fields, groups } from '../../src/client/form.ts'
import { piecesOf } from '../../src/client/marks.ts'
import { choiceWords, words } from '../../src/client/words.ts'
import { Settings } from '../../src/config/settings.ts'

const fieldNamed = (id: string) => fields.find((field) => field.id === id)

test('the form has a field for every setting', () => {
  const ids = Object.entries(Settings({})).flatMap(([key, value]) =>
    value.constructor === Object ? Object.keys(value).map((inner) => `${key}.${inner}`) : key,
  )
  expect(fields.map(({ id }) => id).sort()).toEqual(
    ids.filter((id) => !/^(strictCommit|useForceWithLease|requirePrBody|review.evidenceRequired)$/.test(id)).sort(),
  )
})

const messages = [
  ...Object.entries(words),
  ...[...fields, ...groups].flatMap(({ id, label, help }) => [
    [`the label of ${id}`, label],
    [`the help of ${id}`, help],
  ]),
  ...[...new Set(fields.flatMap(choicesOf))].map((choice) => [`the choice ${choice}`, choiceWords[choice]]),
]

test('every message is there in both languages', () => {
  const isTranslated = ({ en, zh }) =>
    /^\P{Script=Han}+$/u.test(en) && (/\p{Script=Han}/u.test(zh) || zh === 'Git Bash')
  const lacking = messages.filter(([, message]) => !message || !isTranslated(message))
  expect(lacking.map(([name]) => name)).toEqual([])
})

test.for(fields)('the default of $id reads back as itself', (field) => {
  expect(read(field, entryOf(field.schema.meta.default))).toEqual({ value: field.schema.meta.default })
})

test.for([
  ['protectedBranches', ' main,release/* ，发布, main, ', ['main', 'release/*', '发布']],
  ['tools', '', []],
  ['review.maxParallel', ' 8 ', 8],
  ['review.maxParallel', '', 4],
  ['review.subagentProvider', ' ', 'spawn'],
  ['commitInstructions', ' two\nlines ', ' two\nlines '],
])('%s reads %j as %j', ([id, entry, value]) => {
  expect(read(fieldNamed(id), entry)).toEqual({ value })
})

test.for([
  ['protectedBranches', 'main develop', '"main develop" is not a name'],
  ...['0', '9', '2.5', '-1', '0x2', 'four'].map((text) => ['review.maxParallel', text, 'from 1 to 8']),
  ['rules.commit', 'sometimes', '"sometimes" is not allowed'],
])('%s refuses %j', ([id, entry, problem]) => {
  expect(read(fieldNamed(id), entry)).toMatchObject({ problem: { en: expect.stringContaining(problem) } })
})

test.for([
  { spans: '4-6 0-1', shown: '[a]bcd[ef]' },
  { spans: '1-5 2-3 1-5', shown: 'a[bcde]f' },
  { spans: '2-2', shown: 'abcdef' },
])('the spans $spans mark $shown', ({ spans, shown }) => {
  const ranges = spans.split(' ').map((range) => range.split('-').map(Number))
  const pieces = piecesOf(
    'abcdef',
    ranges.map(([start, end]) => ({ start, end })),
  )
  expect(pieces.map(({ text, marked }) => (marked ? `[${text}]` : text)).join('')).toBe(shown)
})
