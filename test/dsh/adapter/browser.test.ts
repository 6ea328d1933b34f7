// The browser half's 0.2 side, against a fake. The web tests run its 0.1 side.
import { expect, test } from 'vitest'
import { withSettingsStore } from '../../../src/dsh/adapter/browser.ts'
import { hostWith, settled } from './fake-host.ts'

class FakeForm {
  revision = 4
  applied = []
  getSnapshot() {
    return { status: 'ready', revision: this.revision }
  }
  async mutate(changes, revision) {
    if (revision !== this.revision || changes.some(({ value }) => value === 'bad')) return false
    this.applied.push(...changes)
    this.revision++
    return true
  }
}

test.for([
  { value: 'good', revision: 4, kind: 'saved', applied: 1 },
  { value: 'good', revision: 3, kind: 'conflict', applied: 0 },
  { value: 'bad', revision: 4, kind: 'refused', applied: 0 },
])('a $value value at revision $revision is $kind', async ({ value, revision, kind, applied }) => {
  const form = new FakeForm()
  const started = []
  const ctx = hostWith({ connection: {}, configForms: { get: (row) => row === 'gitkeel' && form } })
  withSettingsStore(ctx, 'gitkeel', (_ctx, store, slot) => started.push({ ...store, slot }))
  await settled()
  expect(started).toMatchObject([{ slot: 'settings.section' }])
  const { save, getSnapshot } = started[0]
  expect(await save([{ op: 'set', path: ['field'], value }], revision)).toEqual({ kind })
  expect([form.applied.length, getSnapshot().revision]).toEqual([applied, 4 + applied])
})
