import {
  chmodSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { replaceFile } from '../../src/repo/replace-file.ts'

function folderWithFile() {
  const folder = mkdtempSync(join(tmpdir(), 'gitkeel-replace-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFileSync(join(folder, 'a.json'), 'old')
  return { folder, file: join(folder, 'a.json') }
}

const onPosix = test.skipIf(process.platform === 'win32')

onPosix('it writes through a link and keeps the mode', () => {
  const { folder, file } = folderWithFile()
  chmodSync(file, 0o660)
  symlinkSync(file, join(folder, 'link'))
  replaceFile(join(folder, 'link'), 'new')
  expect(lstatSync(join(folder, 'link')).isSymbolicLink()).toBe(true)
  expect([readFileSync(file, 'utf8'), statSync(file).mode & 0o777]).toEqual(['new', 0o660])
})

onPosix('a short write fails, and leaves the old file and nothing else', async () => {
  const { folder, file } = folderWithFile()
  const module = new URL('../../src/repo/replace-file.ts', import.meta.url).href
  const script = `(await import('${module}')).replaceFile(process.argv[1], 'x'.repeat(9000))`
  const limited = `trap '' XFSZ; ulimit -f 4; exec "$@"`
  const args = ['-c', limited, '-', process.execPath, '--input-type=module', '-e', script, file]
  expect((await execa('bash', args, { reject: false })).stderr).toContain('EFBIG')
  expect([readFileSync(file, 'utf8'), readdirSync(folder)]).toEqual(['old', ['a.json']])
})

test('it removes the draft of a writer that was killed', async () => {
  const { folder, file } = folderWithFile()
  const { stdout: pid } = await execa(process.execPath, ['-p', 'process.pid + ""'])
  writeFileSync(join(folder, `.a.json.gitkeel-${pid}`), 'half')
  replaceFile(file, 'new')
  expect(readdirSync(folder)).toEqual(['a.json'])
})
