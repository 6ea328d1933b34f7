// Judges a typed command with the guard's own parser and rules, in the browser.
import { useDeferredValue, useEffect, useId, useState, type ReactNode } from 'react'
import type { GuardSettings } from '../../guard/settings.ts'
import { frontEnds, type ShellName } from '../../guard/shells.ts'
import type { Locale } from '../../text/message.ts'
import { useLocale } from '../locale.ts'
import { Choice } from './control.tsx'
import { Outcome } from './outcome.tsx'
import { parserReady } from './parser.ts'
import { words } from './words.ts'

interface Props {
  readonly typed: string
  readonly settings: GuardSettings
  readonly agentLocale: Locale
  onType(text: string): void
}

/** Each shell's title by its name. Of two editions with one title, the first stands for both. */
function shellTitles(): Record<string, string> {
  const shells = Object.entries(frontEnds).map(([name, load]) => [name, load().title] as const)
  return Object.fromEntries(shells.filter(([name, title]) => shells.find((shell) => shell[1] === title)![0] === name))
}

function useParser(): 'loading' | 'ready' | Error {
  const [state, setState] = useState<'loading' | 'ready' | Error>('loading')
  useEffect(() => void parserReady().then(() => setState('ready'), setState), [])
  return state
}

export function TryCommand({ typed, onType, ...judging }: Props): ReactNode {
  const locale = useLocale()
  const id = useId()
  const parser = useParser()
  const [shell, setShell] = useState<ShellName>('bash')
  const command = useDeferredValue(typed)
  return (
    <section className="gitkeel-card">
      <div className="gitkeel-field" data-control="text">
        <div className="gitkeel-caption">
          <label htmlFor={id}>{words.tryTitle[locale]}</label>
          <p id={`${id}-help`}>{words.tryHelp[locale]}</p>
        </div>
        <span id={`${id}-label`} hidden>
          {words.shell[locale]}
        </span>
        <Choice id={id} choices={shellTitles()} entry={shell} onEdit={(name) => setShell(name as ShellName)} />
        <textarea
          id={id}
          className="gitkeel-input gitkeel-command"
          aria-describedby={`${id}-help`}
          placeholder="git push --force origin main"
          rows={1}
          spellCheck={false}
          value={typed}
          onChange={({ target }) => onType(target.value)}
        />
      </div>
      <div aria-live="polite">
        {parser === 'ready' && command.trim() !== '' && <Outcome command={command} shell={shell} {...judging} />}
        {parser instanceof Error && <p role="alert">{`${words.parserFailed[locale]} ${parser.message}`}</p>}
      </div>
    </section>
  )
}
