import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { nativeDirectory, transport } from '../../src/git-bash/transport.ts'
import { temporaryDirectory } from '../support/repository.ts'
import { realBash } from './support.ts'

const shell = { path: realBash, login: false }
const padding = `: ${'x'.repeat(40_000)};`

function spawn([program, ...args], env = {}) {
  const options = { env: { ...process.env, ...env }, input: 'first\nsecond\n', encoding: 'utf8' }
  const { status, stdout } = spawnSync(program, args, options)
  return { status, stdout }
}

function send(command) {
  const sent = transport(command, shell)
  onTestFinished(sent.discard)
  return { ...sent, result: spawn(sent.argv, sent.env) }
}

describe.for([
  ['a variable', ''],
  ['a file', padding],
])('through %s', ([, prefix]) => {
  test.for([
    ['exit 7', 7, ''],
    ['read a; echo "$a"\nread b; echo "$b"', 0, 'first\nsecond\n'],
    ['echo $# $? ${0##*[/\\\\]} | sed s/.exe//', 0, '0 0 bash\n'],
    ['\necho $LINENO', 0, '2\n'],
    ['# only a comment', 0, ''],
    ['env | grep -cE "^GITKEEL_(CMD|PID|START)="', 1, '0\n'],
    ['cat <<END\nkept\n\n\n', 0, 'kept\n\n\n'],
    [String.raw`printf %s '\\ \\\\ "中文" $x'`, 0, String.raw`\\ \\\\ "中文" $x`],
    ['echo ran\necho (', 2, 'ran\n'],
  ])('%j exits %i', ([command, status, stdout]) => {
    expect(send(prefix + command).result).toEqual({ status, stdout })
  })

  test('the shell gives its id, and nothing stays on disk', () => {
    const folder = temporaryDirectory()
    for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, folder)
    onTestFinished(() => void vi.unstubAllEnvs())
    const { result, shellPid, discard, env } = send(`${prefix}echo $$`)
    expect(shellPid()).toBe(Number(result.stdout))
    expect(env.GITKEEL_PID.startsWith(folder) && existsSync(env.GITKEEL_PID)).toBe(true)
    discard()
    expect(readdirSync(folder)).toEqual([])
  })
})

test('the arguments are short, free of quotes and backslashes, and the same for every command', () => {
  const [, ...args] = send('echo \\\\').argv
  expect(send(padding).argv.slice(1)).toEqual(args)
  expect(args.join(' ')).toMatch(/^[^\\'"]{1,40}$/)
})

test('a command runs even when its id cannot be saved', () => {
  const { argv, env } = transport('echo $?', shell)
  expect(spawn(argv, { ...env, GITKEEL_PID: '/no/such/folder/pid' })).toEqual({ status: 0, stdout: '0\n' })
})

test('a NUL is refused, not dropped', () => {
  expect(() => transport(`${padding}git push --for\0ce`, shell)).toThrow('NUL')
})

test.for([
  ['C:\\Git\\bin\\bash.exe', false, '-c'],
  ['C:\\Git\\bin\\bash.exe', true, '-lc'],
  ['C:\\msys64\\usr\\bin\\bash.exe', false, '-lc'],
])('%s with login %s starts with %s', ([path, login, flag]) => {
  expect(transport('true', { path, login }).argv[1]).toBe(flag)
})

test.for([
  ['/d/work/项目', 'D:\\work\\项目'],
  ['/c', 'C:\\'],
  ['/c/', 'C:\\'],
  ['D:\\work', 'D:\\work'],
  ['\\\\host\\share', '\\\\host\\share'],
  ['//host/share', '//host/share'],
  ['/data/x', '/data/x'],
])('the directory %s is %s', ([given, expected]) => {
  expect(nativeDirectory(given)).toBe(expected)
})
