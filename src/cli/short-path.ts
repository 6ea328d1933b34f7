import { homedir } from 'node:os'
import { sep } from 'node:path'
import { printable } from '../report/paint.ts'

/** A path for people to read, with `~` for their home. */
export function shortPath(path: string): string {
  const home = homedir()
  return printable(`${path}${sep}`.startsWith(`${home}${sep}`) ? `~${path.slice(home.length)}` : path)
}
