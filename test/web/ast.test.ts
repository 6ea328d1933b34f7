import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { parse } from '../../src/ast.ts'
import { checkout } from '../support/manual.ts'
import { SAMPLES } from '../syntax/samples.ts'
import { launchBrowser } from './app.ts'

async function openCheckout() {
  const server = createServer(async ({ url }, response) => {
    const body = await readFile(checkout + url).catch(() => undefined)
    response.writeHead(body ? 200 : 404, { 'content-type': url.endsWith('.js') ? 'text/javascript' : 'text/plain' })
    response.end(body)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const browser = await launchBrowser()
  onTestFinished(async () => {
    await browser.close()
    server.close()
  })
  const page = await browser.newPage()
  await page.goto(`http://127.0.0.1:${server.address().port}/LICENSE`)
  await page.evaluate(`import('/dist/lib/ast-browser.js').then((module) => void (globalThis.ast = module))`)
  return page
}

test('in Chromium, with no bundler, the library gives the trees that it gives on Node', async () => {
  const page = await openCheckout()
  await expect(page.evaluate(() => ast.parse('a'))).rejects.toThrow('await loadParser()')
  await expect(page.evaluate(() => ast.loadParser('/missing.wasm'))).rejects.toThrow('/missing.wasm: HTTP 404')

  await page.evaluate(() => ast.loadParser())
  const sources = [...SAMPLES, 'echo "unclosed', `echo ${'long '.repeat(20_000)}`]
  const trees = await page.evaluate((texts) => JSON.stringify(texts.map((text) => ast.parse(text))), sources)
  expect(trees).toBe(JSON.stringify(sources.map((text) => parse(text))))
})
