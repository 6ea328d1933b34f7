// Keeps secrets from the model and out of the ledger.
import type { Checkout } from '../repo/snapshot/checkout.ts'
import { readCommitted } from '../repo/snapshot/objects.ts'
import type { ChangedFile, Version } from '../repo/snapshot/types.ts'
import { isSecretFile } from '../secrets/files.ts'
import { maskSecrets } from '../secrets/scan.ts'

/** Returns the very same object when the file holds nothing to hide. A secret file stays one under a new name. */
export function redact(file: ChangedFile): ChangedFile {
  if (isSecretFile(file.path) || isSecretFile(file.oldPath)) {
    return { ...file, before: withheld(file.before), after: withheld(file.after), hunks: [] }
  }
  const [before, after] = [masked(file.before), masked(file.after)]
  return before === file.before && after === file.after ? file : { ...file, before, after }
}

const withheld = (version: Version | null): Version | null =>
  version && { id: version.id, mode: version.mode, opacity: 'secret' }

function masked(version: Version | null): Version | null {
  if (version?.text === undefined) return version
  const text = maskSecrets(version.text)
  return text === version.text ? version : { ...version, text }
}

/** `readCommitted`, with secret files left out and credentials masked. */
export async function readRedacted(
  checkout: Checkout,
  commit: string | null,
  paths: readonly string[],
): Promise<Map<string, string | undefined>> {
  const allowed = paths.filter((path) => !isSecretFile(path))
  const texts = await readCommitted(checkout, commit, allowed)
  return new Map([...texts].map(([path, text]) => [path, text && maskSecrets(text)]))
}
