import { readdirSync } from 'node:fs'
import { beforeAll, expect, test } from 'vitest'
import { builtInRules, defaultSettings } from '../../src/guard.ts'
import { judge } from '../../src/guard/judge.ts'
import { isolateGit, labelledCommands, rulesBrokenBy, sharedRepository } from '../support/guard.ts'

beforeAll(isolateGit)
const repository = sharedRepository({ 'a.txt': '', 'app/b.txt': '', 'my repo/c.txt': '' })

test.for(labelledCommands().map(({ command, rules }) => [command, rules]))('%s breaks %j', ([command, rules]) => {
  expect(rulesBrokenBy(command, { cwd: repository.path })).toEqual(rules)
})

test('each rule is the file of its name, and has a default level', () => {
  const files = readdirSync(new URL('../../src/guard/rules', import.meta.url)).filter((name) => name !== 'index.ts')
  expect(builtInRules.map(({ id }) => `${id}.ts`).sort()).toEqual(files.sort())
  expect(Object.fromEntries(builtInRules.map(({ id, decision }) => [id, decision]))).toEqual(defaultSettings.rules)
})

const examples = builtInRules.flatMap(({ id, examples: byAnswer }) =>
  Object.entries(byAnswer).flatMap(([answer, commands]) => commands.map((command) => [id, answer, command])),
)

test.for(examples)('%s answers %s to %s', ([id, answer, command]) => {
  const fires = (unresolved) => {
    const settings = { ...defaultSettings, protectedBranches: ['main'], unresolved }
    return judge(command, { settings }).findings.some(({ rule }) => rule === id)
  }
  expect(fires('allow') ? 'yes' : fires('deny') ? 'maybe' : 'no').toBe(answer)
})
