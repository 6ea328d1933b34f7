import { spawnSync } from 'node:child_process'
import { delimiter } from 'node:path'
import { expect, test } from 'vitest'
import { globalOptions } from '../../src/git/options/global.ts'
import { optionTables } from '../../src/git/options/index.ts'
import { gitCommands, guardedPrograms } from '../../src/git/programs.ts'
import { createRepository, installedGits, temporaryDirectory } from '../support/repository.ts'

function helpOf(program, args, options) {
  const { stdout, stderr, error } = spawnSync(program, args, { ...options, encoding: 'utf8' })
  if (error) throw error
  return stdout + stderr
}

/** Checks that each option in the help is in the table, with the same letter and the same need of a value. */
function expectListed(table, listed) {
  expect(listed.length).toBeGreaterThan(0)
  const entries = Object.entries(table)
  for (const { short, long, value } of listed) {
    const names = [long, `no-${long}`]
    const [, spec] = entries.find(([name, entry]) => (long ? names.includes(name) : entry.short === short)) ?? []
    expect({ long, short: short && spec?.short, value: spec?.value }).toEqual({ long, short, value })
  }
}

const GIT_OPTION = /^ {4}(?=-)(?:-(\w)(?:, )?)?(?:--(?:\[no-\])?([\w-]+))?(\[| [<([.])?/gm

const gitTables = Object.entries(optionTables).filter(([name]) => name.startsWith('git '))

test.for(installedGits.flatMap((git) => gitTables.map(([name, table]) => [name, git, table])))(
  'the table of %s agrees with the help of %s',
  ([name, git, table]) => {
    const cwd = createRepository().path
    const helpFor = (...words) => helpOf(git, [...words, '--help-all'], { cwd })
    const own = helpFor(...name.split(' ').slice(1))
    // A newer `git config` lists its options under its actions.
    const help = own.includes('git config set')
      ? ['list', 'get', 'set', 'unset'].map((action) => helpFor('config', action)).join('')
      : own
    const listed = [...help.matchAll(GIT_OPTION)].map(([, short, long, next]) => {
      return { short, long, value: next === '[' ? 'attached' : next ? 'required' : 'none' }
    })
    expectListed(
      table,
      listed.filter(({ short, long }) => short ?? long),
    )
  },
)

test.for(installedGits)('the global options are those of the usage line of %s', (git) => {
  const [usage] = helpOf(git, ['-h']).split('<command>')
  const spellings = Object.entries(globalOptions).flatMap(([name, { short }]) => [`--${name}`, `-${short}`])
  expect(spellings).toEqual(expect.arrayContaining(usage.match(/(?<=[[ ])--?[\w-]+/g)))
})

test.for(installedGits)('no alias is looked up for a command of %s that people type', (git) => {
  const everyday = helpOf(git, [
    '--list-cmds=list-ancillarymanipulators,list-init,list-history,list-info,list-remote,list-worktree',
  ])
  expect([...gitCommands]).toEqual(expect.arrayContaining(everyday.trim().split('\n')))
})

const GH_OPTION = /^ {2}(?:-(\w),| {3}) --([\w-]+)( \S)?/gm

test.for(process.env.GITKEEL_TEST_GH?.split(delimiter) ?? ['gh'])(
  "gh's commands and the table of gh pr create agree with %s's help",
  (gh, { skip }) => {
    const env = {
      PATH: process.env.PATH,
      HOME: temporaryDirectory(),
      GH_NO_UPDATE_NOTIFIER: '1',
      GH_TELEMETRY: 'false',
    }
    skip(!process.env.CI && spawnSync(gh, ['--version'], { env }).error !== undefined, 'gh is not installed')
    const listed = [...helpOf(gh, ['pr', 'create', '--help'], { env }).matchAll(GH_OPTION)].map(
      ([, short, long, value]) => {
        return { short, long, value: value ? 'required' : 'none' }
      },
    )
    expectListed(optionTables['gh pr create'], listed)
    const commandsOf = (...words) => {
      const sections = helpOf(gh, [...words, '--help'], { env }).split('\n\n')
      const listing = sections.filter((section) => /^(?!ALIAS).*COMMANDS/.test(section)).join('\n')
      return listing.match(/(?<=^ {2})[\w-]+(?=:)/gm).map((command) => [...words, command].join(' '))
    }
    const known = [...guardedPrograms.gh.builtIn].flatMap(([name, own]) => [...own].map((word) => `${name} ${word}`))
    expect([...commandsOf(), ...commandsOf('pr')].filter((command) => !known.includes(`gh ${command}`))).toEqual([])
  },
)
