import type { Setting } from '../git/workspace.ts'
import { DiskWorkspace } from '../repo/workspace.ts'

/** Stored code runs at another time and often on another machine, where only the project's conventions still hold. */
export class ConventionsOnly extends DiskWorkspace {
  override readFile(): undefined {
    return undefined
  }

  override settings(): readonly Setting[] {
    return []
  }
}
