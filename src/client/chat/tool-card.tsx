import type { ReactNode } from 'react'
import type { Presented } from '../../review/findings/finding.ts'
import { VERDICTS } from '../../review/gate/verdict.ts'
import type { Message } from '../../text/message.ts'
import { useLocale } from '../locale.ts'
import { choiceWords } from '../settings/words.ts'
import { Card, type Tone } from './card.tsx'
import type { ToolOutcome } from './tool-row.ts'
import { openFindings, words } from './words.ts'

type Run = Extract<ToolOutcome, { kind: 'review_run' }>['run']

/** The host's own row has the rest. */
const MAX_FINDINGS = 50

function Item({ tag, code, lines }: { tag: string; code: string; lines: readonly string[] }): ReactNode {
  return (
    <div className="gitkeel-item">
      <p>
        <span className="gitkeel-badge">{tag}</span> <code>{code}</code>
      </p>
      <Lines lines={lines} />
    </div>
  )
}

const Lines = ({ lines = [] }: { lines?: readonly string[] }): ReactNode =>
  lines.map((line, index) => <p key={index}>{line}</p>)

function Findings({ findings = [], tag }: { findings?: readonly Presented[]; tag?: Message }): ReactNode {
  const locale = useLocale()
  return findings
    .slice(0, MAX_FINDINGS)
    .map(({ fingerprint, severity, file, line, message }) => (
      <Item
        key={fingerprint}
        tag={(tag ?? choiceWords[severity])?.[locale] ?? ''}
        code={`${file}:${line}`}
        lines={[message]}
      />
    ))
}

function Denial({ kind, objections }: Extract<ToolOutcome, { objections: unknown }>): ReactNode {
  return (
    <Card tone={kind === 'denial' ? 'bad' : 'plain'} title={words[kind][useLocale()]}>
      {objections.map(({ rule, excerpt, lines }, index) => (
        <Item key={index} tag={rule} code={excerpt} lines={lines} />
      ))}
    </Card>
  )
}

function headlineOf({ status, postable, moreOpen = 0, unverified = [], unreviewed = [] }: Run): [Tone, Message] {
  if (postable.length > 0) return ['bad', openFindings(postable.length + moreOpen)]
  const isWhole = status === 'complete' && unverified.length + unreviewed.length === 0
  return isWhole ? ['good', words.clean] : ['warning', words.unfinished]
}

export function ToolCard({ outcome }: { outcome: ToolOutcome }): ReactNode {
  const locale = useLocale()
  if ('objections' in outcome) return <Denial {...outcome} />
  if ('url' in outcome) {
    return (
      <Card tone="good" title={words[outcome.kind][locale]}>
        <a href={outcome.url} target="_blank" rel="noreferrer">
          {outcome.url}
        </a>
      </Card>
    )
  }
  if (outcome.kind === 'review_gate') {
    const { ok, reasons, open } = outcome.gate
    return (
      <Card tone={ok ? 'good' : 'bad'} title={VERDICTS[ok ? 'passed' : 'blocked'][locale]} source={outcome.kind}>
        <Lines lines={reasons} />
        <Findings findings={open} />
      </Card>
    )
  }
  const { run } = outcome
  const [tone, headline] = headlineOf(run)
  return (
    <Card tone={tone} title={headline[locale]} source={outcome.kind}>
      <Lines lines={[run.summary ?? '', ...(run.errors ?? [])].filter(Boolean)} />
      <Findings findings={run.postable} />
      <Findings findings={run.unverified} tag={words.unverified} />
      <Findings findings={run.preExisting} tag={words.preExisting} />
    </Card>
  )
}
