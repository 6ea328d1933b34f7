import { type CommitStyle, type Conventions, NO_CONVENTIONS } from '../guard/conventions.ts'
import type { Message } from '../text/message.ts'
import { styleFromCommitlint } from './commitlint.ts'
import { type Document, readJson, readYaml } from './documents.ts'
import { projectShape } from './project-schema.ts'
import { isRecord, keepFitting } from './shape.ts'

type ReadText = (path: string) => string | undefined

const PROJECT_FILE = '.gitkeel.json'

/** In commitlint's own order, after package.json. */
const COMMITLINT_FILES = ['.commitlintrc', '.commitlintrc.json', '.commitlintrc.yaml', '.commitlintrc.yml']
const COMMITLINT_SCRIPT = /^(\.commitlintrc|commitlint\.config)\.[cm]?[jt]s$/

const UNREADABLE: Message = {
  en: 'it is not a readable file of at most 1 MiB',
  zh: '它不是可读取的、不超过 1 MiB 的普通文件',
}

/** Reads the conventions of the repository at `root`, in which lie the files `names`. */
export function readConventions(root: string, names: readonly string[], readText: ReadText): Conventions {
  const own = names.includes(PROJECT_FILE) ? readProjectFile(`${root}/${PROJECT_FILE}`, readText) : NO_CONVENTIONS
  const commitlint = own.commitFile ? undefined : readCommitlint(root, names, readText)
  const { commit, commitFile } = commitlint ?? own
  return {
    ...own,
    commit: withoutEmptyLists(commit),
    commitFile,
    problems: [...own.problems, ...(commitlint?.problems ?? [])],
  }
}

function readProjectFile(file: string, readText: ReadText): Conventions {
  const text = readText(file)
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

function readCommitlint(root: string, names: readonly string[], readText: ReadText): Commitlint | undefined {
  const manifest = names.includes('package.json') ? readText(`${root}/package.json`) : undefined
  // Nearly every manifest has no such key, and is spared the parse.
  if (manifest && /"commitlint"\s*:\s*\{/.test(manifest)) {
    const document = readJson(manifest)
    const config = !document.fault && isRecord(document.value) ? document.value.commitlint : undefined
    if (document.fault || config)
      return fromDocument(document.fault ? document : { value: config }, `${root}/package.json`)
  }

  const name = COMMITLINT_FILES.find((candidate) => names.includes(candidate))
  if (name) {
    const text = readText(`${root}/${name}`)
    // `.commitlintrc` may be in either language.
    const isJson = name.endsWith('.json') || (name === '.commitlintrc' && /^\s*[{/]/.test(text ?? ''))
    const read = isJson ? readJson : readYaml
    return fromDocument(text === undefined ? { fault: UNREADABLE } : read(text), `${root}/${name}`)
  }

  const script = names.find((candidate) => COMMITLINT_SCRIPT.test(candidate))
  return script === undefined ? undefined : { commit: {}, commitFile: `${root}/${script}`, problems: [] }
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

const MOST_FAULTS = 5

function located(faults: readonly Message[], file: string): Message[] {
  return faults.slice(0, MOST_FAULTS).map(({ en, zh }) => ({ en: `${file}: ${en}.`, zh: `${file}：${zh}。` }))
}
