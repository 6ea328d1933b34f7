import type { ReactNode } from 'react'

export type Tone = 'good' | 'bad' | 'warning' | 'plain'

interface CardProps {
  readonly tone: Tone
  readonly title: string
  /** The command or the tool that the card is about. */
  readonly source?: string
  readonly action?: ReactNode
  readonly children?: ReactNode
}

/** A row of the chat that can be read without a click. */
export function Card({ tone, title, source, action, children }: CardProps): ReactNode {
  return (
    <section className="gitkeel gitkeel-chat-card" data-tone={tone} aria-label={`Gitkeel: ${title}`}>
      <header>
        <strong role="status">{title}</strong>
        {source && <code>{source}</code>}
        {action}
      </header>
      {children}
    </section>
  )
}
