// The settings page, as a person finds things on it: by their labels.
import type { Locator } from 'playwright-core'
import { fields } from '../../src/client/settings/form.ts'
import type { Tab } from './tab.ts'

export async function openSettings(tab: Tab, root?: Locator) {
  const form = root ?? (await tab.openForm())
  const control = (id: string) => form.getByLabel(fields.find((field) => field.id === id).label.en, { exact: true })
  const press = (name: string) => form.getByRole('button', { name, exact: true }).click({ force: true })
  const says = (text: string) => form.locator('footer').getByRole('status').getByText(text).waitFor()
  return {
    ...tab,
    form,
    control,
    press,
    says,
    level: (rule: string, name: string) => control(`rules.${rule}`).getByRole('radio', { name }),
    group: (name: string) => form.getByRole('group', { name }),
    alertAt: (id: string) => form.locator(`[data-field="${id}"]`).getByRole('alert'),
    tryBox: form.getByLabel('Try a command'),
    verdict: () => form.locator('.gitkeel-verdict > *').allTextContents(),
    async save(outcome = 'Saved.') {
      await press('Save')
      await says(outcome)
    },
  }
}
