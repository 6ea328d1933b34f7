import { normalizePath, templateOf, valueOf } from '../../analysis/index.ts'
import { fillGaps } from '../../analysis/template.ts'
import type { Call } from '../call.ts'
import { parentsOf, withParents } from '../paths.ts'
import type { Place } from '../state-before.ts'
import { isTransferred, transfersBefore } from './copies.ts'
import { lostUnder } from './deleted-work.ts'
import { expandGlobs } from './globs.ts'
import { MAX_STASHED_PATHS, stashUntracked } from './keeping.ts'
import { type Loss, lossOf } from './loss.ts'
import { chosenBy, pathsOf } from './state.ts'
import { takenFrom } from './taken.ts'
import { workBefore } from './transitions.ts'

type Clean = Call<'git clean'>

export function cleanedBy(clean: Clean, place: Place): Loss[] {
  const { repository, git } = place
  const work = workBefore(clean, place)
  const isAnyIgnored = clean.has('ignored-too', 'ignored-only') && repository.ignored().length > 0
  if (!isAnyIgnored && !work.changes().some(({ untracked }) => untracked)) return []

  const entries = new Set(listedFor(clean, place))
  const entryOf = (path: string) => [...parentsOf(path), path].find((each) => entries.has(each))
  const reached = withParents([...entries])
  // Git cannot yet list the files that an earlier command takes out of the index.
  const isChosen = chosenBy(clean, clean.operands.length > 0 ? clean.operands : [valueOf('.')], place)
  const known = new Set(pathsOf(repository.changes().filter(({ untracked }) => untracked)))
  const fresh = work.changes().filter((change) => change.untracked && !known.has(change.path) && isChosen(change))
  const unlisted = new Set(clean.has('ignored-only') ? [] : pathsOf(fresh))

  const isListed = (path: string) => entryOf(path) !== undefined || unlisted.has(path)
  const transfers = transfersBefore(clean.invocation, git)
  const survives = (path: string) => !path.startsWith(`${repository.root}/`)
  const takes = (path: string) => isListed(path) && !isTransferred(`${repository.root}/${path}`, transfers, survives)
  const { untracked, ignored, nested } = takenFrom(
    { takes, reaches: (folder) => reached.has(folder) || isListed(folder) },
    clean,
    place,
  )

  const keep = (paths: readonly string[], areIgnored: boolean) => {
    const folders = [...new Set(paths.map((path) => entryOf(path) ?? path))]
    return stashUntracked(paths.length > MAX_STASHED_PATHS ? folders : paths, areIgnored, clean, work, place)
  }
  return [
    ...lossOf('untracked', untracked, keep(untracked, false)),
    ...lossOf('ignored', ignored, keep(ignored, true)),
    // Git removes a nested repository only when it is forced twice.
    ...(clean.uses('force').length > 1 ? nested.filter(isListed) : []).flatMap((folder) =>
      lostUnder(`${repository.root}/${folder.slice(0, -1)}`, () => true, clean, git),
    ),
  ]
}

/** What a dry run lists, from the root of the work tree. */
function listedFor(clean: Clean, { repository, git }: Place): string[] {
  const directory = repository.realPath(templateOf(clean.globals.directory))
  const options = [
    ...(clean.has('directories') ? ['-d'] : []),
    ...(clean.has('ignored-too') ? ['-x'] : clean.has('ignored-only') ? ['-X'] : []),
    ...(clean.uses('force').length > 1 ? ['-ff'] : []),
    ...clean.uses('exclude').flatMap(({ value }) => (value?.kind === 'known' ? `--exclude=${value.text}` : [])),
  ]
  const operands = expandGlobs(clean.operands, clean.invocation.cwd, git.workspace)
  const pathspecs = operands.map((operand) => fillGaps(templateOf(operand), () => '*'))
  return repository
    .cleanable({ directory, options, pathspecs })
    .map(
      (entry) => normalizePath(entry, directory).slice(repository.root.length + 1) + (entry.endsWith('/') ? '/' : ''),
    )
}
