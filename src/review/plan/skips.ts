import type { ChangedFile } from '../../repo/snapshot/types.ts'
import { isSecretFile } from '../../secrets/files.ts'
import { exceptionFinder, globFinder } from './globs.ts'
import { RULE_FILES } from './guidance.ts'
import type { Rules } from './rules.ts'

const LOCKFILE =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|go\.sum|(yarn|deno|Cargo|poetry|uv|Pipfile|Gemfile|composer|flake)\.lock)$/
const GENERATED_NAME = /\.min\.(js|css)$|\.(js|css)\.map$|\.pb\.go$|_pb2\.py$/
const GENERATED_HEADER = /^\W*(@generated\b|Code generated .* DO NOT EDIT)/m
const HEADER_LENGTH = 500

/** Under `app` or `controllers`, a folder called `vendor` is about merchants, and is the project's own code. */
const VENDORED =
  /(^|\/)(node_modules|bower_components|third[_-]party|Pods|\.yarn\/(releases|plugins|cache)|vendor(ed)?)\//
const OWN_CODE =
  /(^|\/)(app|api|components|controllers|features|models|modules|pages|routes|services|views)\/(.*\/)?vendor\//i

const MEDIA = /\.(png|jpe?g|gif|webp|avif|heic|bmp|tiff?|ico|icns|woff2?|[ot]tf|eot|mp[34]|wav|ogg|webm|mov)$/i
const ACTIVE_SVG = /<(\w+:)?(script|foreignObject)|\son\w+\s*=|javascript:|<!ENTITY/i

const saysGenerated = (text = ''): boolean => GENERATED_HEADER.test(text.slice(0, HEADER_LENGTH))

/** Text under the name of an image is no image, and an SVG may carry a script. */
function isMedia({ path, before, after }: ChangedFile): boolean {
  const { text, opacity } = (after ?? before)!
  if (text !== undefined) return /\.svg$/i.test(path) && !ACTIVE_SVG.test(text)
  return MEDIA.test(path) && (opacity === 'binary' || opacity === 'too-large')
}

/** Why a worker would have no line of the file to read. */
function emptinessOf({ status, before, after }: ChangedFile): string | undefined {
  if (status === 'renamed' && before!.id === after!.id && before!.mode === after!.mode) return 'renamed'
  if (status === 'deleted' && before!.opacity) return 'deleted'
  return [before, after].every((version) => !version || version.text === '') ? 'empty' : undefined
}

/**
 * Returns the rule by which a file needs no review. A change cannot exempt a file by renaming it or by adding a header,
 * since the file must have qualified before the change too.
 */
export function skipFinder(rules: Rules): (file: ChangedFile) => string | undefined {
  const skipped = globFinder(rules.skip)
  const sensitive = globFinder(rules.sensitive)
  const isExcepted = exceptionFinder(rules.skip)
  const isWanted = (path: string): boolean => isExcepted(path) || sensitive(path) !== undefined
  const byName = (path: string): string | undefined => {
    if (RULE_FILES.includes(path)) return undefined
    if (LOCKFILE.test(path)) return 'lockfile'
    if (GENERATED_NAME.test(path)) return 'generated'
    return skipped(path) ?? (VENDORED.test(path) && !OWN_CODE.test(path) && !isWanted(path) ? 'vendored' : undefined)
  }
  return (file) => {
    const { path, oldPath, before, after } = file
    if (isSecretFile(path)) return 'secret'
    if (saysGenerated(before?.text) && (!after || saysGenerated(after.text))) return 'generated'
    const [rule, oldRule] = [byName(path), byName(oldPath)]
    if (rule && oldRule) return rule
    if (isMedia(file) && !isWanted(path)) return 'media'
    // Text that leaves a skipped folder has never been read.
    return oldRule && after?.text ? undefined : emptinessOf(file)
  }
}
