import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'
import { display, resolve, type ResolveOptions } from '../../src/analysis/index.ts'
import { windowsShells } from '../../src/guard/shells.ts'
import '../../src/syntax/load-node.ts'

export const WATCHED = new Set(['git', 'gh'])

export function watched(source: string, options: ResolveOptions = {}) {
  const { invocations } = resolve(source, { cwd: '/repo', programs: WATCHED, windowsShells, ...options })
  return invocations.filter(({ program }) => WATCHED.has(program))
}

/** The distinct git and gh calls that may run, each as its arguments joined by `|`, sorted. */
export function calls(source: string, options?: ResolveOptions) {
  return [...new Set(watched(source, options).map(({ args }) => args.map(display).join('|')))].sort()
}

/** Records its name, directory, `$MARK`, arguments, and the file or input that follows `-F`. */
const STAND_IN = String.raw`#!/bin/bash
text=; [[ $2 = -F ]] && text=$(cat -- "$3"; echo .)
printf '%s\0' "${'${0##*/}'}" "$(pwd -P)" "$MARK" "${'${text%.}'}" "$@" $'\1' >>LOG
`

/** A throwaway folder in which a real shell runs scripts with stand-ins for git and gh. */
export function playground(dialect = 'bash') {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'gitkeel-analysis-')))
  const [bin, log, cwd] = ['bin', 'log', 'work'].map((name) => join(root, name))
  afterAll(() => rmSync(root, { recursive: true, force: true }))
  mkdirSync(bin)
  for (const name of WATCHED) writeFileSync(join(bin, name), STAND_IN.replace('LOG', log), { mode: 0o755 })

  return {
    /** What really runs. */
    observe(source: string, variables = {}) {
      rmSync(cwd, { recursive: true, force: true })
      mkdirSync(join(cwd, 'app/lib'), { recursive: true })
      writeFileSync(log, '')
      const env = { PATH: `${bin}:/usr/bin:/bin`, HOME: cwd, TMPDIR: cwd, LANG: 'C.UTF-8', ...variables }
      const { error } = spawnSync(dialect, ['-c', source], { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] })
      if (error) throw error
      const records = readFileSync(log, 'utf8').split('\0\x01\0').slice(0, -1)
      return records.map((record) => {
        const [program, directory, mark, text, ...args] = record.split('\0')
        return { program, directory, mark, text, args }
      })
    },

    /** What the analysis expects to run, in the same form. */
    predict(source: string) {
      return watched(source, { dialect, cwd, home: cwd, readFile: () => undefined }).flatMap((call) => {
        const args = call.args.map(display)
        const texts =
          args[1] !== '-F' ? [''] : (args[2] === '-' ? call.stdin() : call.readFile(call.args[2])).map(display)
        const marks = call.env('MARK').map(display)
        return texts.flatMap((text) =>
          (marks.length > 0 ? marks : ['']).map((mark) => ({
            program: call.program,
            directory: display(call.cwd),
            mark,
            text,
            args,
          })),
        )
      })
    },
  }
}
