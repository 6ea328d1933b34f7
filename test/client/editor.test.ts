import { expect, test, vi } from 'vitest'
import { createEditor, settingsIn } from '../../src/client/editor.ts'
import { fields } from '../../src/client/form.ts'
import { Settings } from '../../src/config/settings.ts'

const fieldNamed = (id: string) => fields.find((field) => field.id === id)

function open({ value = {}, base = {}, save = async () => ({ kind: 'saved' }) } = {}) {
  const snapshot = { status: 'ready', writable: true, revision: 7, value: Settings(value), base }
  const store = { getSnapshot: () => snapshot, subscribe: () => () => {}, save: vi.fn(save) }
  const editor = createEditor(store)
  return { store, editor, edit: (id, entry) => editor.edit(fieldNamed(id), entry) }
}

test('all edits go in one save, which clears a value that is back at what it inherits', async () => {
  const value = { enforce: false, rules: { pr: 'off' } }
  const { store, editor, edit } = open({ value, base: { rules: { pr: 'ask' } } })
  edit('enforce', true)
  edit('rules.pr', 'deny')
  edit('protectedBranches', 'main')
  await editor.save()
  const changes = [
    { op: 'set', path: ['version'], value: 1 },
    { op: 'unset', path: ['enforce'] },
    { op: 'set', path: ['rules', 'pr'], value: 'deny' },
    { op: 'set', path: ['protectedBranches'], value: ['main'] },
  ]
  expect(store.save.mock.calls).toEqual([[changes, 7]])
})

test('an edit that is undone leaves nothing to save', async () => {
  const { store, editor, edit } = open()
  edit('enforce', false)
  edit('enforce', true)
  await editor.save()
  expect(store.save).not.toHaveBeenCalled()
})

test('an invalid entry blocks the save, and commands are tried with the valid edits', async () => {
  const { store, editor, edit } = open()
  edit('rules.commit', 'off')
  edit('tools', 'two words')
  await editor.save()
  expect(store.save).not.toHaveBeenCalled()
  expect(settingsIn(editor.getSnapshot())).toEqual(Settings({ rules: { commit: 'off' } }))
})

test('a lost connection keeps the draft and names the cause', async () => {
  const { editor, edit } = open({ save: () => Promise.reject(new Error('Failed to fetch')) })
  edit('enforce', false)
  await editor.save()
  expect(editor.getSnapshot().attempt).toEqual({ kind: 'refused', cause: 'Failed to fetch' })
  expect(settingsIn(editor.getSnapshot()).enforce).toBe(false)
})
