import { useMemo, type ReactNode } from 'react'
import { denialOf, questionOf } from '../../dsh/guard/wording.ts'
import { BASH_UNWATCHED } from '../../dsh/page/protocol.ts'
import type { Finding } from '../../guard/verdict.ts'
import { useLocale } from '../locale.ts'
import { markedLines, spansOf } from './marks.ts'
import { tryOut, type Trial } from './trial.ts'
import { lineNumber, words } from './words.ts'

const MAX_MARKS = 50

function Marks({ command, findings }: { command: string; findings: readonly Finding[] }): ReactNode {
  const locale = useLocale()
  const hasLines = command.trim().includes('\n')
  return (
    <div className="gitkeel-marked">
      {markedLines(
        command,
        findings.slice(0, MAX_MARKS).flatMap((finding) => spansOf(finding, command)),
      ).map(({ line, pieces }) => (
        <pre key={line}>
          {hasLines && <span>{lineNumber(line)[locale]} </span>}
          {pieces.map(({ start, text, marked }) => (marked ? <mark key={start}>{text}</mark> : text))}
        </pre>
      ))}
    </div>
  )
}

export function Outcome({ command, settings, agentLocale, shell }: Trial): ReactNode {
  const locale = useLocale()
  const { outcome, verdict, dependsOnRepository } = useMemo(
    () => tryOut({ command, settings, agentLocale, shell }),
    [command, settings, agentLocale, shell],
  )
  const rules = new Set(verdict.findings.map(({ rule }) => rule))
  return (
    <div className="gitkeel-outcome" data-outcome={outcome}>
      <p className="gitkeel-verdict">
        <strong>{words[outcome][locale]}</strong>
        {[...rules].map((rule) => (
          <code key={rule} className="gitkeel-badge">
            {rule}
          </code>
        ))}
      </p>
      {outcome === 'unwatched' && <p>{BASH_UNWATCHED[locale]}</p>}
      {outcome === 'depends' && <p>{words.dependsHelp[locale]}</p>}
      {dependsOnRepository && outcome !== 'deny' && <p>{words.mayDiffer[locale]}</p>}
      {rules.size > 0 && <Marks command={command} findings={verdict.findings} />}
      {(outcome === 'deny' || outcome === 'ask') && (
        <figure>
          <figcaption>{(outcome === 'deny' ? words.agentIsTold : words.userIsAsked)[locale]}</figcaption>
          <pre tabIndex={0}>
            {outcome === 'deny' ? denialOf(verdict, agentLocale) : questionOf(verdict, agentLocale, false)}
          </pre>
        </figure>
      )}
    </div>
  )
}
