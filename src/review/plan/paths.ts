// A review of only some files and folders.
import { isWithin } from '../../git/paths.ts'
import type { ChangedFile } from '../../repo/snapshot/types.ts'
import { Failure } from '../../text/failure.ts'
import type { Request } from '../session.ts'

/** The request's paths in one spelling, or nothing when it asks for all. */
export function pathsOf({ paths = [] }: Request): string[] | undefined {
  const names = paths.map((path) => path.replace(/^\.(\/|$)|\/+$/g, ''))
  return names.length === 0 || names.includes('') ? undefined : [...new Set(names)].sort()
}

/** A misspelt path is an error, since it would otherwise pass with nothing read. */
export function chooseFiles(files: readonly ChangedFile[], paths: readonly string[] | undefined) {
  if (!paths) return { chosen: files, others: [] }
  const isUnder = (name: string, file: ChangedFile) => [file.path, file.oldPath].some((at) => isWithin(at, name))
  const idle = paths.find((name) => !files.some((file) => isUnder(name, file)))
  if (idle !== undefined) {
    throw new Failure({ en: `No changed file is at or under "${idle}".`, zh: `“${idle}”下没有改动的文件。` })
  }
  const isChosen = (file: ChangedFile) => paths.some((name) => isUnder(name, file))
  return { chosen: files.filter(isChosen), others: files.filter((file) => !isChosen(file)) }
}
