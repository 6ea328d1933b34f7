import type { ReactNode } from 'react'
import type { Settings } from '../../config/table.ts'
import type { Message } from '../../text/message.ts'
import { useLocale } from '../locale.ts'
import { entryIn, type FormDraft } from './draft.ts'
import { FieldRow, type FormProps } from './field-row.tsx'
import type { Field, FieldGroup } from './form.ts'
import { words } from './words.ts'

/** Says where a control promises more, or less, than the settings as a whole give. */
function noteOn({ id }: Field, settings: Settings): Message | undefined {
  if (id !== 'protectedBranches') return undefined
  if (settings.rules['protected-branch'] === 'off') return words.branchRuleOff
  if (settings.protectionProblems) return words.allBranchesProtected
  return settings.protectedBranches.length === 0 ? words.noBranchNamed : undefined
}

/** Whether the group's settings have any effect, and if not, the reason that the form does not show by itself. */
function standingOf(
  { id, enabled }: FieldGroup,
  draft: FormDraft,
  settings: Settings,
): { on: boolean; note?: Message } {
  if (!enabled) return settings.enforce ? { on: true } : { on: false, note: words.guardOff }
  if (!entryIn(draft, enabled)) return { on: false }
  const status = enabled.id in draft.edits ? undefined : draft.saved.parts[id]
  return status?.on === false ? status : { on: true }
}

export function GroupCard({
  group,
  settings,
  ...form
}: FormProps & { group: FieldGroup; settings: Settings }): ReactNode {
  const locale = useLocale()
  const { label, help, fields, enabled } = group
  const { on, note } = standingOf(group, form.draft, settings)
  return (
    <details className="gitkeel-card" aria-label={label[locale]} open={!enabled}>
      <summary>
        <span className="gitkeel-caption">
          <strong>{label[locale]}</strong>
          <span>
            {help[locale]} {note && <em>{note[locale]}</em>}
          </span>
        </span>
        {!on && <span className="gitkeel-badge">{words.off[locale]}</span>}
      </summary>
      {fields.map((field) => (
        <FieldRow key={field.id} field={field} note={noteOn(field, settings)} {...form} />
      ))}
    </details>
  )
}
