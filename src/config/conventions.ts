import { type CommitStyle, type Conventions, NO_CONVENTIONS } from '../guard/conventions.ts'
import type { Message } from '../text/message.ts'
import { mayChangeForm, styleFromCommitlint } from './commitlint.ts'
import { customRulesIn } from './custom-rules.ts'
import { type Document, inFile, readJson, readYaml, UNREADABLE } from './documents.ts'
import { projectSchema } from './project-schema.ts'
import { isRecord } from './schema.ts'
import { endangersBranches, type Problem, validate } from './validate.ts'

export interface Disk {
  /** Whether anything exists at the path, even a broken link. */
  isTaken(path: string): boolean
  readText(path: string): string | undefined
  namesIn(directory: string): readonly string[]
}

export const PROJECT_FILE = '.gitkeel.json'

/** In commitlint's own order, after package.json. */
const COMMITLINT_FILES = ['.commitlintrc', '.commitlintrc.json', '.commitlintrc.yaml', '.commitlintrc.yml']
const COMMITLINT_SCRIPT = /^(\.commitlintrc|commitlint\.config)\.[cm]?[jt]s$/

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
    get mayHaveOwnForm() {
      const script = commitFile ? undefined : commitlintScript(root, disk)
      return script !== undefined && mayChangeForm(disk.readText(script) ?? '')
    },
    problems: [...own.problems, ...(commitlint?.problems ?? [])],
  }
}

function readProjectFile(file: string, text: string | undefined): Conventions {
  const document: Document = text === undefined ? { fault: UNREADABLE } : readJson(text)
  const problems = syntaxProblems(document)
  // After a syntax error, further problems would only be its echoes.
  const sound = validate(document.value, projectSchema, document.fault ? [] : problems) as
    | Partial<Conventions>
    | undefined
  return {
    ...NO_CONVENTIONS,
    ...sound,
    customRules: customRulesIn(document.value),
    file,
    commitFile: sound?.commit && file,
    problems: located(problems, file),
    protectionUnreadable: problems.some(endangersBranches),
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
  // `.commitlintrc` may be JSON or YAML.
  const isJson = name.endsWith('.json') || (name === '.commitlintrc' && /^\s*[{/]/.test(text ?? ''))
  const read = isJson ? readJson : readYaml
  return fromDocument(text === undefined ? { fault: UNREADABLE } : read(text), `${root}/${name}`)
}

function commitlintScript(root: string, disk: Disk): string | undefined {
  const name = disk.namesIn(root).find((candidate) => COMMITLINT_SCRIPT.test(candidate))
  return name && `${root}/${name}`
}

function fromDocument(document: Document, commitFile: string): Commitlint {
  const problems = syntaxProblems(document)
  const commit = document.fault ? {} : styleFromCommitlint(document.value, problems)
  return { commit, commitFile, problems: located(problems, commitFile) }
}

const syntaxProblems = ({ fault }: Document): Problem[] =>
  fault ? [{ kind: 'invalid', path: [], message: fault }] : []

/** As in commitlint, an empty list allows anything. */
function withoutEmptyLists({ types, scopes, ...rest }: CommitStyle): CommitStyle {
  return { ...rest, types: types?.length ? types : undefined, scopes: scopes?.length ? scopes : undefined }
}

const MAX_PROBLEMS = 5

function located(problems: readonly Problem[], file: string): Message[] {
  return problems.slice(0, MAX_PROBLEMS).map(({ message }) => inFile(file, message))
}
