import type { ChangedFile } from '../../repo/snapshot/types.ts'
import { globFinder } from './globs.ts'
import { RULE_FILES } from './guidance.ts'
import type { Rules } from './rules.ts'

const LOCKFILE =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|go\.sum|(yarn|deno|Cargo|poetry|uv|Pipfile|Gemfile|composer|flake)\.lock)$/
const GENERATED_NAME = /\.min\.(js|css)$|\.(js|css)\.map$|\.pb\.go$|_pb2\.py$/
const GENERATED_HEADER = /^\W*(@generated\b|Code generated .* DO NOT EDIT)/m
const HEADER_LENGTH = 500

const saysGenerated = (text = ''): boolean => GENERATED_HEADER.test(text.slice(0, HEADER_LENGTH))

/**
 * Returns the rule by which a file needs no review. A change cannot exempt a file by renaming it or by adding a header,
 * since the file must have qualified before the change too.
 */
export function skipFinder(rules: Rules): (file: ChangedFile) => string | undefined {
  const skipped = globFinder(rules.skip)
  const byName = (path: string): string | undefined => {
    if (RULE_FILES.includes(path)) return undefined
    if (LOCKFILE.test(path)) return 'lockfile'
    return GENERATED_NAME.test(path) ? 'generated' : skipped(path)
  }
  return ({ path, oldPath, before, after }) => {
    if (saysGenerated(before?.text) && (!after || saysGenerated(after.text))) return 'generated'
    return path === oldPath || byName(oldPath) ? byName(path) : undefined
  }
}
