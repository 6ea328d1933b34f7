import { isatty } from 'node:tty'
import { printable } from '../../report/paint.ts'
import { pinnedAt } from '../../repo/snapshot/checkout.ts'
import { respond } from '../../review/index.ts'
import type { Dismissal } from '../../review/ledger/records.ts'
import type { ReviewRun } from '../../review/ledger/state.ts'
import type { Project } from '../../review/project.ts'
import { MIN_NOTE_LENGTH } from '../../review/respond.ts'
import { Failure } from '../../text/failure.ts'
import { confirm } from '../confirm.ts'
import { print, say, type ExitCode } from '../output.ts'
import { readLine, writeAll } from '../stdio.ts'
import { openSession, type SessionFlags } from './session.ts'

export interface DismissFlags extends SessionFlags {
  readonly as: Dismissal['disposition']
  readonly note?: string
}

class Declined extends Error {}

/** It has no `--yes`, since an agent could pass that as well as a person. */
export async function dismiss(fingerprint: string, flags: DismissFlags): Promise<ExitCode> {
  if (!isatty(0)) {
    throw new Failure({
      en: 'Only a person can dismiss a finding. Run this in your own terminal.',
      zh: '只有人才能忽略问题。请在你自己的终端中运行此命令。',
    })
  }
  const opened = await openSession(flags)
  const session = {
    ...opened,
    project: whereFound(opened.project, fingerprint),
    async confirm({ en, zh }: Failure['text']) {
      if (!confirm({ en: printable(en), zh: printable(zh) }, {})) throw new Declined()
    },
  }
  try {
    const response = { fingerprint, disposition: flags.as, note: flags.note ?? askForNote(), byUser: true }
    const { next } = await respond(session, response)
    print([say({ en: `Dismissed ${fingerprint}.`, zh: `已忽略 ${fingerprint}。` }), next].filter(Boolean).join(' '))
    return 0
  } catch (error) {
    if (error instanceof Declined) return 1
    throw error
  }
}

/** An empty answer gives up, and a short one is asked for again. */
function askForNote(): string {
  const question = {
    en: `Why, in ${MIN_NOTE_LENGTH} characters or more? `,
    zh: `请说明理由（至少 ${MIN_NOTE_LENGTH} 个字符）：`,
  }
  for (;;) {
    writeAll(2, say(question))
    const note = readLine().trim()
    if (note === '') throw new Declined()
    if (note.length >= MIN_NOTE_LENGTH) return note
  }
}

const shows = ({ outcome }: ReviewRun, id: string): boolean =>
  [outcome?.findings, outcome?.unverified, outcome?.unreviewed].some((list) =>
    list?.some(({ fingerprint }) => fingerprint === id),
  )

/** The id may come from the review of a commit or a pull request that is not checked out. */
function whereFound(project: Project, id: string): Project {
  const { checkout, ledger } = project
  const holders = [...ledger.read().series].filter(([, { latest }]) => shows(latest, id))
  if (holders.length === 0 || holders.some(([name]) => name === checkout.branch)) return project
  const [name, { latest }] = holders.at(-1)!
  return latest.head ? { ...project, checkout: pinnedAt(checkout, latest.head, name) } : project
}
