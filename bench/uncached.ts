import { cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const PACKAGE = fileURLToPath(new URL('..', import.meta.url))

/** A copy of the built bins that cannot keep compiled code, since a file stands in the place of its folder. */
export function uncachedCopy(scratch: string): string {
  const root = join(scratch, 'uncached')
  for (const path of ['dist/bin', 'dist/lib/gitkeel.js', 'wasm', 'package.json'])
    cpSync(join(PACKAGE, path), join(root, path), { recursive: true })
  writeFileSync(join(root, 'node_modules'), '')
  return root
}
