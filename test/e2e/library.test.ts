import { delimiter } from 'node:path'
import { describe, expect, test } from 'vitest'
import { codeBlocks, readPage, runExample } from '../support/manual.ts'

const nodes = process.env.GITKEEL_TEST_NODES?.split(delimiter) ?? [process.execPath]
const examples = ['README.md', 'README.zh.md', 'docs/ast.md'].flatMap((page) =>
  codeBlocks(readPage(page), 'js').map((code, index) => ({ page, number: index + 1, code })),
)

describe.for(nodes)('on %s', (node) => {
  test.for(examples)('example $number of $page prints what it says', async ({ code }) => {
    const { printed, promised } = await runExample(code, node)
    expect(printed).toBe(promised)
  })
})
