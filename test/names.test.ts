import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'

const source = join(import.meta.dirname, '../src')
const EXPORTED_TYPE = /^export (?:abstract |const )?(?:class|enum|interface|type) (\w+)/gm

test('no two exported types share a name', () => {
  const files = readdirSync(source, { recursive: true, encoding: 'utf8' }).filter((file) => /\.tsx?$/.test(file))
  const owners = new Map<string, string[]>()
  for (const file of files) {
    for (const [, name] of readFileSync(join(source, file), 'utf8').matchAll(EXPORTED_TYPE)) {
      owners.set(name, [...(owners.get(name) ?? []), file])
    }
  }
  expect(owners.get('Verdict')).toHaveLength(1)
  expect(Object.fromEntries([...owners].filter(([, declaring]) => declaring.length > 1))).toEqual({})
})
