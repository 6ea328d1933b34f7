// Credentials are put together at run time, so that no scanner finds one in this repository.
import { createHash, generateKeyPairSync } from 'node:crypto'

/** Letters and digits that look random, and are the same in every run. */
export function noise(length: number, alphabet = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789') {
  const bytes = createHash('shake256', { outputLength: length }).update(alphabet).digest()
  return [...bytes].map((byte) => alphabet[byte % alphabet.length]).join('')
}

export const githubToken = `ghp_${noise(36)}`

export const privateKey = () =>
  generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }) as string
