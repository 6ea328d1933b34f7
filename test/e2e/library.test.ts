import { describe, expect, test } from 'vitest'
import { nodes } from '../support/cli-user.ts'
import { codeBlocks, readPage, runExample } from '../support/manual.ts'

const examples = ['README.md', 'README.zh.md', 'docs/ast.md', 'docs/analysis.md'].flatMap((page) =>
  codeBlocks(readPage(page), 'js').map((code, index) => ({ page, number: index + 1, code })),
)

describe.for(nodes)('on $version', ({ path: node }) => {
  test.for(examples)('example $number of $page prints what it says', async ({ code }) => {
    const { printed, promised } = await runExample(code, node)
    expect(printed).toBe(promised)
  })
})
