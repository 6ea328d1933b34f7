import { useCallback, useState, type ReactNode } from 'react'
import type { Client } from '../../dsh/adapter/browser.ts'
import type { ReviewState } from '../../dsh/page/protocol.ts'
import { VERDICTS } from '../../review/gate/verdict.ts'
import type { Message } from '../../text/message.ts'
import { useLocale } from '../locale.ts'
import { useRepeated } from '../use-repeated.ts'
import { Card, type Tone } from './card.tsx'
import type { ChatCommand } from './command-row.ts'
import { words } from './words.ts'

const PROGRESS_PAUSE_MS = 700

interface Props {
  readonly command: ChatCommand
  readonly reviews: Client<'gitkeel-review'>
}

const lineOf = ({ name, args = '' }: ChatCommand): string => `/${name}${args.trimEnd()}`

function toneOf({ name, done }: ChatCommand, text: string): Tone {
  const says = (verdict: Message) => Object.values(verdict).some((start) => text.startsWith(start))
  if (name !== 'review') return done?.kind === 'error' ? 'warning' : 'plain'
  if (says(VERDICTS.passed)) return 'good'
  return says(VERDICTS.blocked) ? 'bad' : 'warning'
}

function Result({ command, text }: { command: ChatCommand; text: string }): ReactNode {
  const [title = '', ...lines] = text.split('\n')
  return (
    <Card tone={toneOf(command, text)} title={title} source={lineOf(command)}>
      {lines.length > 0 && <pre tabIndex={0}>{lines.join('\n').replace(/^\n+/, '')}</pre>}
    </Card>
  )
}

/** The log cannot tell a review that is running from one that ended with its host, so the host is asked. */
function UnsettledReview({ command, reviews }: Props): ReactNode {
  const locale = useLocale()
  const { commandId, done } = command
  const [state, setState] = useState<ReviewState | null>()
  const isOver = state === null || state?.report !== undefined
  const watch = useCallback(async () => {
    // While the host is out of reach, the last state stands.
    if (!isOver) await reviews.watch({ commandId }).then(setState, () => {})
  }, [reviews, commandId, isOver])
  useRepeated(watch, PROGRESS_PAUSE_MS)

  if (isOver) return <Result command={command} text={state?.report ?? done?.text ?? words.interrupted[locale]} />
  const stop = (
    <button type="button" onClick={() => void reviews.stop({ commandId })}>
      {words.stop[locale]}
    </button>
  )
  return <Card tone="plain" title={state?.progress ?? words.reviewing[locale]} source={lineOf(command)} action={stop} />
}

export function CommandCard({ command, reviews }: Props): ReactNode {
  const locale = useLocale()
  const { name, done, report } = command
  if (name !== 'review') return <Result command={command} text={done?.text ?? words.working[locale]} />
  // A reload ends the command with an error, and leaves its review running.
  const text = report ?? (done?.kind === 'success' ? done.text : undefined)
  return text === undefined ? (
    <UnsettledReview command={command} reviews={reviews} />
  ) : (
    <Result command={command} text={text} />
  )
}
