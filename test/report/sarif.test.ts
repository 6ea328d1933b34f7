import { expect, test } from 'vitest'
import { renderSarif } from '../../src/report/sarif.ts'

const diagnostic = { rule: 'a', level: 'warning', message: 'Wrong.', path: 'a.sh', start: { line: 3, column: 2 } }
const runOf = (diagnostics, complete = true) =>
  JSON.parse(renderSarif({ tool: 'gitkeel', diagnostics, complete })).runs[0]

test('lists each rule once, and says whether the run was complete', () => {
  const run = runOf([diagnostic, { ...diagnostic, rule: 'b' }, diagnostic], false)
  expect(run.tool.driver).toEqual({ name: 'gitkeel', rules: [{ id: 'a' }, { id: 'b' }] })
  expect(run.invocations).toEqual([{ executionSuccessful: false }])
})

test('lists a waived result apart, with its region, fingerprint and waiver', () => {
  const full = {
    ...diagnostic,
    path: 'my 脚本/a#1.sh',
    end: { line: 4, column: 1 },
    fingerprint: 'f00d',
    waiver: 'Meant.',
  }
  const { results, properties } = runOf([full])
  expect(results).toEqual([])
  expect(properties.suppressedResults).toEqual([
    {
      ruleId: 'a',
      level: 'warning',
      message: { text: 'Wrong.' },
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: 'my%20%E8%84%9A%E6%9C%AC/a%231.sh' },
            region: { startLine: 3, startColumn: 2, endLine: 4, endColumn: 1 },
          },
        },
      ],
      partialFingerprints: { 'gitkeel/v1': 'f00d' },
      suppressions: [{ kind: 'external', justification: 'Meant.' }],
    },
  ])
})

test('gives only the line of a finding that has no end', () => {
  expect(runOf([diagnostic]).results[0].locations[0].physicalLocation.region).toEqual({ startLine: 3 })
})

test.for([
  ['/srv/a b.sh', 'file:///srv/a%20b.sh'],
  ['C:/work/a.sh', 'file:///C:/work/a.sh'],
  ['a:b.sh', 'a%3Ab.sh'],
])('the path %s has the URI %s', ([path, uri]) => {
  expect(runOf([{ ...diagnostic, path }]).results[0].locations[0].physicalLocation.artifactLocation).toEqual({ uri })
})
