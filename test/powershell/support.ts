import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll } from 'vitest'
import { display } from '../../src/analysis/index.ts'
import { frontEnds } from '../../src/guard/shells.ts'
import '../../src/syntax/load-node.ts'
import { lacks } from '../support/programs.ts'

const PWSH = process.env.GITKEEL_TEST_PWSH ?? 'pwsh'
const QUIET = { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' }

export const lacksPwsh = lacks(PWSH, ['-Version'], { ...process.env, ...QUIET })

export const resolve = (source, options = {}, shell = 'pwsh') =>
  frontEnds[shell]().resolve(source, { cwd: '/repo', home: '/home', ...options })

/** Each program that may run, as one line. A glob stands in angle brackets, and a redirect follows the arguments. */
export function commands(source, options, shell) {
  return resolve(source, options, shell).invocations.map(({ name, args, redirects }) =>
    [
      ...[name, ...args].map((word) => (word.glob ? `<${display(word.glob)}>` : display(word))),
      ...redirects.map(({ operator, target }) => operator + display(target)),
    ].join('|'),
  )
}

/** Records its directory, `$MARK`, the file or input that follows `-F`, and its arguments. It fails if told to. */
const STAND_IN = String.raw`#!/bin/bash
text=; [[ $2 = -F ]] && text=$(cat -- "$3"; echo .)
printf '%s\0' "$(pwd -P)" "$MARK" "${'${text%.}'}" "$@" $'\1' >>"$LOG"
[[ $1 != fail ]]
`

/** A throwaway folder in which the real PowerShell reads or runs many scripts at once, since it starts slowly. */
export function realPowerShell() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'gitkeel-pwsh-')))
  const [bin, from, to, cwd] = ['bin', 'scripts.json', 'results.json', 'work'].map((name) => join(root, name))
  afterAll(() => rmSync(root, { recursive: true, force: true }))
  mkdirSync(bin)
  writeFileSync(join(bin, 'git'), STAND_IN, { mode: 0o755 })

  function batch(driver, scripts) {
    const env = { ...QUIET, PATH: `${bin}:${dirname(PWSH)}:${process.env.PATH}`, HOME: root, LANG: 'C.UTF-8' }
    writeFileSync(from, JSON.stringify(scripts))
    const file = join(import.meta.dirname, 'fixtures', driver)
    execFileSync(PWSH, ['-NoProfile', '-NonInteractive', '-File', file, from, to], { cwd: root, env })
    return JSON.parse(readFileSync(to, 'utf8'))
  }

  function recordsIn(log) {
    const records = existsSync(log) ? readFileSync(log, 'utf8').split('\0\x01\0').slice(0, -1) : []
    rmSync(log, { force: true })
    return records.map((record) => record.split('\0'))
  }

  return {
    parse: (scripts) => batch('parse.ps1', scripts),

    /** For each script, the calls that git really gets. */
    observe(scripts) {
      batch('run.ps1', scripts)
      return scripts.map((_, nth) => recordsIn(`${to}.${nth}`))
    },

    /** The calls that the analysis expects, in the same form. */
    predict(source, shell = 'pwsh') {
      const { invocations } = resolve(source, { cwd, home: root, readFile: () => undefined }, shell)
      return invocations
        .filter(({ program }) => program === 'git')
        .map((call) => {
          const args = call.args.map(display)
          const texts = args[1] !== '-F' ? [] : args[2] === '-' ? call.stdin() : call.readFile(call.args[2])
          return [display(call.cwd), call.env('MARK').map(display).join(), texts.map(display).join(), ...args]
        })
    },
  }
}
