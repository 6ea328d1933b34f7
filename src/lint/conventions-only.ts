import { ifAvailable, type Setting } from '../git/workspace.ts'
import { asksForCommitStyle } from '../guard/conventions.ts'
import { mostlyConform } from '../guard/subject.ts'
import { DiskWorkspace } from '../repo/workspace.ts'

/** A shorter history, such as that of a new project or of a CI job's shallow clone, shows no habit. */
const MIN_COMMITS = 5

/** Stored code runs at another time and often on another machine, where only the project's conventions still hold. */
export class ConventionsOnly extends DiskWorkspace {
  override readFile(): undefined {
    return undefined
  }

  override settings(): readonly Setting[] {
    return []
  }

  /** Whether the project has chosen no style, and a history that mostly does without Conventional Commits. */
  hasOwnCommitStyle(directory: string): boolean {
    const repository = this.repositoryAt({ directory })
    if (!repository) return false
    if (asksForCommitStyle(this.conventionsOf(repository))) return false
    const subjects = ifAvailable(() => repository.recentSubjects()) ?? []
    return subjects.length >= MIN_COMMITS && !mostlyConform(subjects)
  }
}
