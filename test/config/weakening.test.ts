import { expect, test } from 'vitest'
import { readConventions } from '../../src/config/conventions.ts'
import { weakenedFields } from '../../src/config/weakening.ts'

const conventionsOf = (settings) =>
  readConventions('/app', {
    isTaken: (path) => path.endsWith('.gitkeel.json'),
    readText: () => JSON.stringify(settings),
    namesIn: () => [],
  })

const rule = { id: 'no-destroy', on: 'terraform destroy', decision: 'deny', message: 'No.' }
const before = { customRules: [rule], secrets: { allowPaths: ['fixtures/'] } }

test.for([
  [{ customRules: [] }, ['customRules']],
  [{ customRules: [{ ...rule, decision: 'ask' }] }, ['customRules']],
  [{ customRules: [{ ...rule, withoutOptions: ['-auto-approve'] }] }, ['customRules']],
  [{ secrets: { allowPaths: ['fixtures/', '.env'] } }, ['secrets.allowPaths']],
  [
    {
      customRules: [
        { ...rule, message: 'Ask first.' },
        { ...rule, id: 'no-apply', on: 'terraform apply' },
      ],
    },
    [],
  ],
  [{ secrets: {} }, []],
])('the edit %j weakens %j', ([edit, fields]) => {
  expect(weakenedFields(conventionsOf(before), conventionsOf({ ...before, ...edit }))).toEqual(fields)
})
