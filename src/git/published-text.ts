// The text that a call records or posts for other people to read.
import { type Argument, templateOf, type Value } from '../analysis/index.ts'
import type { Call } from './call.ts'
import { contentsOf } from './commit-message.ts'
import { endpointOf, fieldsOf, maySend, onlyReads } from './gh-api.ts'
import type { GitContext } from './git-context.ts'

export interface PublishedText {
  readonly value: Value
  /** The words that hold it, or that name its file. */
  readonly argument: Argument
  readonly inFile: boolean
  /** It is written for people, unlike a query or the content of a file. */
  readonly isProse: boolean
}

interface TextOptions {
  readonly inline: readonly string[]
  readonly file?: string
  /** It is meant for programs. */
  readonly isData?: boolean
}

const MESSAGE = { inline: ['message', 'trailer'], file: 'file' }
const POST = { inline: ['title', 'subject', 'body'], file: 'body-file' }
const CLOSING = { inline: ['comment'] }
const NOTES = { inline: ['title', 'notes'], file: 'notes-file' }
const GIST = { inline: ['desc'] }
const REPOSITORY = { inline: ['description'] }

const TEXT_OPTIONS: Readonly<Record<string, TextOptions>> = {
  'git commit': MESSAGE,
  'git merge': MESSAGE,
  'git tag': MESSAGE,
  'gh discussion comment': POST,
  'gh discussion create': POST,
  'gh discussion edit': POST,
  'gh gist create': GIST,
  'gh gist edit': GIST,
  'gh issue close': CLOSING,
  'gh issue comment': POST,
  'gh issue create': POST,
  'gh issue edit': POST,
  'gh issue reopen': CLOSING,
  'gh pr close': CLOSING,
  'gh pr comment': POST,
  'gh pr create': POST,
  'gh pr edit': POST,
  'gh pr merge': POST,
  'gh pr reopen': CLOSING,
  'gh pr revert': POST,
  'gh pr review': POST,
  'gh project item-create': POST,
  'gh project item-edit': POST,
  'gh release create': NOTES,
  'gh release edit': NOTES,
  'gh repo create': REPOSITORY,
  'gh repo edit': REPOSITORY,
  // Unlike a secret, a variable is shown to every collaborator and printed in logs.
  'gh variable set': { inline: ['body'], isData: true },
}

export const COMMANDS_WITH_TEXT = [...Object.keys(TEXT_OPTIONS), 'gh api']

const PROSE_FIELD = /(^|\[)(body|title|message|description|commit_(title|message))\]?$/

/** Their whole purpose is to take a credential. */
const TAKES_SECRETS = /(^|\/)(secrets|hooks|applications|credentials)(\/|$)/

/** For the prefilter: false for `git tag --list`, or a `gh api` that only reads. */
export function mayHaveText(name: string, args: readonly string[]): boolean {
  if (name === 'gh api') return maySend(args)
  return name !== 'git tag' || args.some((arg) => /^-\w*[mF]|^--[mft]/.test(arg))
}

export function publishedTextsOf(call: Call, git: GitContext): PublishedText[] {
  if (call.is('gh api')) {
    const fields = onlyReads(call) || TAKES_SECRETS.test(endpointOf(call)) ? [] : fieldsOf(call, git)
    return fields.map(({ name, ...text }) => ({ ...text, isProse: PROSE_FIELD.test(name) }))
  }
  const { inline = [], file, isData } = TEXT_OPTIONS[call.name] ?? {}
  const written = inline.flatMap((name) => call.uses(name)).flatMap(({ value }) => value ?? [])
  const path = file === undefined ? undefined : call.option(file)?.value
  const contents = path && templateOf(path) !== '' ? contentsOf(path, call, git) : []
  return [
    ...written.map((value) => ({ value, argument: value, inFile: false, isProse: !isData })),
    ...contents.map((value) => ({ value, argument: path!, inFile: true, isProse: true })),
  ]
}
