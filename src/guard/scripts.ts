// Scripts on disk: which are followed, and what is different about a command that the agent has not typed.
import type { Resolution, ScriptSource } from '../analysis/index.ts'
import type { Call } from '../git/call.ts'
import type { GitContext } from '../git/git-context.ts'
import { folderOf, isWithin } from '../git/paths.ts'
import { stopsAtChanges } from '../git/work/diffs.ts'
import { ifAvailable, type Workspace } from '../git/workspace.ts'
import type { RuleHit } from './rule-runner.ts'
import { inLocale } from './wording.ts'

/** The rules about the wording of a text, which an agent cannot obey in a script that the project has committed. */
const TEXT_CONVENTIONS = new Set(['commit', 'pr'])

/** A file that does not parse may be in another language, or a template, so only what does parse is judged. */
export const withoutScriptText = (resolution: Resolution): Resolution => ({
  ...resolution,
  unreadable: resolution.unreadable.filter(({ origin }) => !origin),
})

/** The scripts of the project that a command starts or stands in, and those in a folder for temporary files. */
export class ProjectScripts implements ScriptSource {
  wasOpened = false
  readonly #workspace: Workspace
  readonly #start: string

  constructor(workspace: Workspace, start: string) {
    this.#workspace = workspace
    this.#start = start
  }

  read(path: string, cwd = this.#start): string | undefined {
    const workspace = this.#workspace
    if (!workspace.exists(path)) return undefined
    const isUnder = (folder: string | undefined) => folder !== undefined && isWithin(workspace.realPath(path), folder)
    const isAround = (directory: string) =>
      isWithin(path, directory) || isUnder(workspace.repositoryAt({ directory })?.root)
    if (![cwd, this.#start].some(isAround) && !workspace.temporaryFolders().some(isUnder)) return undefined
    this.wasOpened = true
    return workspace.readFile(path)
  }

  namesIn(folder: string): readonly string[] {
    return ifAvailable(() => this.#workspace.namesIn(folder)) ?? []
  }

  kindOf(path: string) {
    return this.#workspace.kindOf(path)
  }

  inherits(name: string): boolean {
    return this.#workspace.hasVariable(name)
  }

  /** Words and weighs the hits whose call stands in a script. Any other stays as it is. */
  weigh(groups: readonly RuleHit[][], git: GitContext, { invocations }: Resolution): RuleHit[][] {
    let startsRepository: boolean | undefined
    const isInit = (call: Call) => call.name === 'git init'

    // A folder that a project's script computes nearly always holds a fixture or a download.
    function worksOnItsOwn(call: Call, isCommitted: boolean): boolean {
      const kind = call.name.startsWith('git ') ? git.targetOf(call.globals).kind : 'repository'
      if (isCommitted && call.name.startsWith('git worktree') && call.operands[0]?.kind !== 'known') return true
      if (kind === 'repository' || (kind === 'unknown' && !isCommitted)) return false
      // A push from a clone still reaches other people.
      if (call.name !== 'git push') return true
      return (startsRepository ??= invocations.some((each) => each.program === 'git' && git.callsOf(each).some(isInit)))
    }

    const weighed = (hit: RuleHit): RuleHit[] => {
      if (!hit.call?.invocation.origin) return [hit]
      // Nobody can write out a value that a script computes, and scripts compute most of theirs.
      if (hit.maybe) return []
      const { file, line } = hit.call.invocation.origin
      const isCommitted = this.#isCommitted(file)
      if (worksOnItsOwn(hit.call, isCommitted) || (isCommitted && TEXT_CONVENTIONS.has(hit.rule.id))) return []
      if (stopsAtChanges(hit.call, git)) return []
      const name = isWithin(file, this.#start) ? file.slice(this.#start.length).replace(/^\//, '') : file
      const told = hit.message ?? hit.rule.message
      const message = {
        en: `In ${name}, line ${line}: ${inLocale(told, 'en')}`,
        zh: `${name} 第 ${line} 行：${inLocale(told, 'zh')}`,
      }
      return [{ ...hit, message, correction: undefined, decision: isCommitted ? 'ask' : hit.decision }]
    }
    return groups.map((hits) => hits.flatMap(weighed)).filter((hits) => hits.length > 0)
  }

  #isCommitted(file: string): boolean {
    const path = this.#workspace.realPath(file)
    const repository = this.#workspace.repositoryAt({ directory: folderOf(path) })
    return (
      repository !== undefined && (ifAvailable(() => repository.tracks(path.slice(repository.root.length + 1))) ?? true)
    )
  }
}
