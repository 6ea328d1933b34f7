import fc from 'fast-check'
import { expect } from 'vitest'
import { snapshotBefore } from '../../../src/undo/before-command.ts'
import { applyUndo, findUndo } from '../../../src/undo/undo.ts'
import { inspectChecked } from '../../support/guard.ts'
import { createWorld, gitCommands, otherCommands, runs, saves, states, test, type World } from './support.ts'

const findingsOn = (command: string, { cwd }: World) =>
  inspectChecked(command, { cwd }).findings.filter(({ rule }) => rule === 'discard' || rule === 'delete')

function missingFrom(world: World, work: readonly string[]): string[] {
  const versions = world.versions()
  return work.filter((version) => !versions.has(version))
}

const anyCommand = fc.oneof(gitCommands, otherCommands)
const scripts = fc.oneof(
  anyCommand,
  otherCommands,
  fc.tuple(saves, anyCommand).map((parts) => parts.join(' ')),
)

test('work is either asked about, or comes back byte for byte', { timeout: 0 }, () => {
  const outcomes = new Set<string>()
  const property = fc.property(states, scripts, (steps, command) => {
    const world = createWorld(steps)
    if (findingsOn(command, world).length > 0) return void outcomes.add('asked')
    const [work, files] = [world.work(), world.unsavedFiles()]
    const place = { cwd: world.cwd, storeFolder: world.storeFolder, operands: [] }
    expect(snapshotBefore({ ...place, command, source: 'test' })?.errors ?? []).toEqual([])
    world.run(command)
    const lost = missingFrom(world, work)
    if (lost.length === 0) return void outcomes.add('harmless')

    outcomes.add('undone')
    const found = findUndo(place)
    expect(found, 'something to undo').toBeDefined()
    applyUndo(place, found!)
    expect(missingFrom(world, work)).toEqual([])
    const restored = world.files().map((file) => ({ ...file, path: file.path.replace(/\.gitkeel-undo$/, '') }))
    expect(restored).toEqual(expect.arrayContaining(files.filter(({ version }) => lost.includes(version))))
  })
  fc.assert(property, runs(60))
  expect([...outcomes].sort()).toEqual(['asked', 'harmless', 'undone'])
})

const pictureOf = (world: World) => ({
  files: world.files(),
  git: world.run('git ls-files --stage; git rev-parse HEAD; git show-ref | grep -v "refs/stash\\|/backup/"').stdout,
})

test('a question is about a real loss, and its correction keeps the work and does the same', { timeout: 0 }, () => {
  let corrections = 0
  const property = fc.property(states, gitCommands, (steps, command) => {
    const world = createWorld(steps)
    const [finding] = findingsOn(command, world)
    if (!finding) return
    const [work, corrected] = [world.work(), world.copy()]
    // What git refuses loses nothing, and has no outcome to compare.
    if (world.run(command).status !== 0) return
    expect(missingFrom(world, work), finding.message).not.toEqual([])
    if (!finding.fix) return

    corrections++
    const { status, stderr } = corrected.run(finding.fix)
    expect(status, `${finding.fix}: ${stderr}`).toBe(0)
    expect(missingFrom(corrected, work), finding.fix).toEqual([])
    expect(pictureOf(corrected), finding.fix).toEqual(pictureOf(world))
  })
  fc.assert(property, runs(80))
  expect(corrections).toBeGreaterThan(5)
})
