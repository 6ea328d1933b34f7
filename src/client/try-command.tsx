// Judges a typed command with the guard's own parser and rules, in the browser.
import { useDeferredValue, useEffect, useMemo, useState, type ReactNode } from 'react'
import { completeSettings } from '../config/read-settings.ts'
import { explainDenial, explainQuestion } from '../guard/explain.ts'
import { judge } from '../guard/judge.ts'
import type { GuardSettings } from '../guard/settings.ts'
import { useLocale } from './locale.ts'
import { piecesOf } from './marks.ts'
import { parserReady } from './parser.ts'
import { words } from './words.ts'

function useParser(): 'loading' | 'ready' | Error {
  const [state, setState] = useState<'loading' | 'ready' | Error>('loading')
  useEffect(() => void parserReady().then(() => setState('ready'), setState), [])
  return state
}

function Outcome({ command, settings }: { command: string; settings: GuardSettings }): ReactNode {
  const locale = useLocale()
  const verdict = useMemo(
    () => judge(command, { settings: completeSettings(settings), locale }),
    [command, settings, locale],
  )
  const { decision, findings } = verdict
  const rules = new Set(findings.map(({ rule }) => rule))
  const denied = decision === 'deny'
  return (
    <div className="gitkeel-outcome" data-decision={decision}>
      <p className="gitkeel-verdict">
        <strong>{words[decision][locale]}</strong>
        {[...rules].map((rule) => (
          <code key={rule}>{rule}</code>
        ))}
      </p>
      {decision !== 'allow' && (
        <>
          <pre className="gitkeel-marked">
            {piecesOf(command, findings).map(({ start, text, marked }) =>
              marked ? <mark key={start}>{text}</mark> : text,
            )}
          </pre>
          <figure>
            <figcaption>{(denied ? words.agentIsTold : words.userIsAsked)[locale]}</figcaption>
            <pre>{denied ? explainDenial(verdict, locale) : explainQuestion(verdict, locale)}</pre>
          </figure>
        </>
      )}
    </div>
  )
}

export function TryCommand({ settings }: { settings: GuardSettings }): ReactNode {
  const locale = useLocale()
  const parser = useParser()
  const [typed, setTyped] = useState('')
  const command = useDeferredValue(typed)
  return (
    <section className="gitkeel-card">
      <div className="gitkeel-field" data-control="text">
        <div className="gitkeel-caption">
          <label htmlFor="gitkeel-try">{words.tryTitle[locale]}</label>
          <p id="gitkeel-try-help">{words.tryHelp[locale]}</p>
        </div>
        <textarea
          id="gitkeel-try"
          className="gitkeel-input gitkeel-command"
          aria-describedby="gitkeel-try-help"
          placeholder="git push --force origin main"
          rows={1}
          spellCheck={false}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </div>
      <div aria-live="polite">
        {parser === 'ready' && command.trim() !== '' && <Outcome command={command} settings={settings} />}
        {parser instanceof Error && <p role="alert">{`${words.parserFailed[locale]} ${parser.message}`}</p>}
      </div>
    </section>
  )
}
