import { type CommitStyle, type Conventions, NO_CONVENTIONS } from '../guard/conventions.ts'
import type { Message } from '../text/message.ts'
import { styleFromCommitlint } from './commitlint.ts'
import { type Document, readJson, readYaml } from './documents.ts'
import { projectShape } from './project-schema.ts'
import { isRecord, keepFitting } from './shape.ts'

export interface Disk {
  /** Anything at all has the path, even a broken link. */
  isTaken(path: string): boolean
  readText(path: string): string | undefined
  namesIn(directory: string): readonly string[]
}

const PROJECT_FILE = '.gitkeel.json'

/** In commitlint's own order, after package.json. */
const COMMITLINT_FILES = ['.commitlintrc', '.commitlintrc.json', '.commitlintrc.yaml', '.commitlintrc.yml']
const COMMITLINT_SCRIPT = /^(\.commitlintrc|commitlint\.config)\.[cm]?[jt]s$/

const UNREADABLE: Message = {
  en: 'it is not a readable file of at most 1 MiB',
  zh: '它不是可读取的、不超过 1 MiB 的普通文件',
}

export function readConventions(root: string, disk: Disk): Conventions {
  const file = `${root}/${PROJECT_FILE}`
  const own = disk.isTaken(file) ? readProjectFile(file, disk.readText(file)) : NO_CONVENTIONS
  const commitlint = own.commitFile ? undefined : readCommitlint(root, disk)
  const { commit, commitFile } = commitlint ?? own
  return {
    ...own,
    commit: withoutEmptyLists(commit),
    // Listing the folder costs more than all the rest, and judging a commit seldom needs it.
    get commitFile() {
      return commitFile ?? commitlintScript(root, disk)
    },
    problems: [...own.problems, ...(commitlint?.problems ?? [])],
  }
}

function readProjectFile(file: string, text: string | undefined): Conventions {
  const document = text === undefined ? { fault: UNREADABLE } : readJson(text)
  const faults = document.fault ? [document.fault] : []
  const sound = document.fault ? undefined : (keepFitting(document.value, projectShape, faults) as Partial<Conventions>)
  return {
    ...NO_CONVENTIONS,
    ...sound,
    file,
    commitFile: sound?.commit && file,
    problems: located(faults, file),
    protectionUnreadable:
      faults.length > 0 && !sound?.protectedBranches && (text?.includes('protectedBranches') ?? true),
  }
}

type Commitlint = Pick<Conventions, 'commit' | 'commitFile' | 'problems'>

function readCommitlint(root: string, disk: Disk): Commitlint | undefined {
  const manifest = disk.readText(`${root}/package.json`)
  // Nearly every manifest has no such key, and is spared the parse.
  if (manifest && /"commitlint"\s*:\s*\{/.test(manifest)) {
    const document = readJson(manifest)
    const config = !document.fault && isRecord(document.value) ? document.value.commitlint : undefined
    if (document.fault || config)
      return fromDocument(document.fault ? document : { value: config }, `${root}/package.json`)
  }

  const name = COMMITLINT_FILES.find((candidate) => disk.isTaken(`${root}/${candidate}`))
  if (!name) return undefined
  const text = disk.readText(`${root}/${name}`)
  // `.commitlintrc` may be in either language.
  const isJson = name.endsWith('.json') || (name === '.commitlintrc' && /^\s*[{/]/.test(text ?? ''))
  const read = isJson ? readJson : readYaml
  return fromDocument(text === undefined ? { fault: UNREADABLE } : read(text), `${root}/${name}`)
}

function commitlintScript(root: string, disk: Disk): string | undefined {
  const name = disk.namesIn(root).find((candidate) => COMMITLINT_SCRIPT.test(candidate))
  return name && `${root}/${name}`
}

function fromDocument(document: Document, commitFile: string): Commitlint {
  const faults = document.fault ? [document.fault] : []
  const commit = document.fault ? {} : styleFromCommitlint(document.value, faults)
  return { commit, commitFile, problems: located(faults, commitFile) }
}

/** As in commitlint, an empty list allows anything. */
function withoutEmptyLists({ types, scopes, ...rest }: CommitStyle): CommitStyle {
  return { ...rest, types: types?.length ? types : undefined, scopes: scopes?.length ? scopes : undefined }
}

const MAX_FAULTS = 5

function located(faults: readonly Message[], file: string): Message[] {
  return faults.slice(0, MAX_FAULTS).map(({ en, zh }) => ({ en: `${file}: ${en}.`, zh: `${file}：${zh}。` }))
}
