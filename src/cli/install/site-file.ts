import { accessSync, constants, existsSync, lstatSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { dirname } from 'node:path'
import type WriteFileAtomic from 'write-file-atomic'
import { onDemand } from '../../config/on-demand.ts'
import { agentSite } from './agent-site.ts'
import { gitSite } from './git-site.ts'
import type { Scope, Site, Target } from './site.ts'

export const siteOf = (target: Target, scope: Scope): Site =>
  target === 'git' ? gitSite(scope) : agentSite(target, scope)

/** Throws for anything that could not be written back unharmed: bytes that are not UTF-8, or a link to nowhere. */
export function readSite({ path }: Site): string {
  if (!lstatSync(path, { throwIfNoEntry: false })) return ''
  return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(path))
}

/** Writes through a symbolic link, and keeps the file's owner and mode. The empty text removes the file. */
export function writeSite({ path, target }: Site, text: string): void {
  const exists = existsSync(path)
  // Replacing a file needs only its folder to be writable, but a read-only file is meant to stay as it is.
  if (exists) accessSync(path, constants.W_OK)
  if (text === '' && !lstatSync(path).isSymbolicLink()) return rmSync(path)

  mkdirSync(dirname(path), { recursive: true })
  const isNewScript = target === 'git' && !exists
  const writeFileAtomic = onDemand('write-file-atomic') as typeof WriteFileAtomic
  writeFileAtomic.sync(path, text, isNewScript ? { mode: 0o755 } : {})
}
