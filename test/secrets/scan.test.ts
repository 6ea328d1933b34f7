import { generateKeyPairSync } from 'node:crypto'
import { expect, test } from 'vitest'
import { isSecretFile } from '../../src/secrets/files.ts'
import { findSecrets, maskCommand, maskSecrets } from '../../src/secrets/scan.ts'
import { githubToken, noise, privateKey } from '../support/secrets.ts'

const hex = (length: number) => noise(length, '0123456789abcdef')
const awsKey = `AKIA${noise(16, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567')}`
const rsaKey = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey
const encrypted = rsaKey.export({ type: 'pkcs1', format: 'pem', cipher: 'aes-128-cbc', passphrase: 'p' }) as string

test.for([
  ['GitHub token', `TOKEN=${githubToken}`],
  ['GitHub token', `"a\\n${githubToken}"`],
  ['GitHub token', `github_pat_${noise(22)}_${noise(59)}`],
  ['GitLab token', `glpat-${noise(20)}`],
  ['npm token', `:_authToken=npm_${noise(36)}`],
  ['AWS access key', `id: ${awsKey}`],
  ['AWS secret key', `aws_secret_access_key = ${noise(40)}`],
  ['Google API key', `key=AIza${noise(35)}`],
  ['Anthropic key', `sk-ant-api03-${noise(93)}AA`],
  ['OpenAI key', `sk-proj-${noise(120)}`],
  ['DeepSeek key', `sk-${hex(32)}`],
  ['Stripe key', `sk_live_${noise(24)}`],
  ['Slack token', `xoxb-${noise(12, '0123456789')}-${noise(13, '0123456789')}-${noise(24)}`],
  ['Telegram bot token', `bot${noise(10, '0123456789')}:AA${noise(33)}/getMe`],
  ['URL password', `postgres://app:${noise(20)}7@db.internal.acme.io/app`],
  ['private key', privateKey()],
  ['private key', JSON.stringify({ private_key: privateKey() })],
  ['private key', encrypted],
])('finds a %s (%#)', ([name, text]) => {
  expect(findSecrets(text!).map((secret) => secret.name)).toEqual([name])
})

test.for([
  `ghp_${'x'.repeat(36)}`,
  'ghp_abcdefghijklmnopqrstuvwxyz0123456789',
  'AKIAIOSFODNN7EXAMPLE',
  `task-${hex(32)}`,
  `sk_test_${noise(24)}`,
  `https://b.s3.amazonaws.com/a?X-Amz-Credential=${awsKey}`,
  `{ apiKey: "AIza${noise(35)}", authDomain: "a.firebaseapp.com" }`,
  `postgres://app:${noise(20)}7@localhost:5432/app`,
  'postgres://app:${DB_PASSWORD}@db.acme.io/app',
  "if (text.startsWith('-----BEGIN PRIVATE KEY-----')) return parse(text)",
  `"integrity": "sha512-${noise(86)}=="`,
])('passes %s', (text) => {
  expect(findSecrets(text)).toEqual([])
})

test('masking keeps the lines and none of the key', () => {
  const text = `before\n${encrypted}token = '${githubToken}'\n`
  const masked = maskSecrets(text)
  expect(masked.split('\n')).toHaveLength(text.split('\n').length)
  expect(masked).not.toMatch(/[A-Za-z0-9+/]{16}/)
  expect(masked).toMatch(/^before\n.*token = '\*\*\*'\n$/s)
})

test.for([
  ['GH_TOKEN=abc git push -f', 'GH_TOKEN=*** git push -f'],
  ["$env:GH_TOKEN = 'a b'; gh pr merge", '$env:GH_TOKEN = ***; gh pr merge'],
  ['GH_TOKEN="$T" git push', 'GH_TOKEN="$T" git push'],
  ['git push https://me:hunter2@host/r', 'git push https://me:***@host/r'],
  ['git push https://me:$T@host/r', 'git push https://me:$T@host/r'],
  [
    'git -c http.extraHeader="Authorization: Bearer abc" push',
    'git -c http.extraHeader="Authorization: Bearer ***" push',
  ],
])('masks the command %s', ([command, masked]) => {
  expect(maskCommand(command!)).toBe(masked)
})

test('files are told from their templates', () => {
  const secret = ['.env', 'app/.env.local', 'prod.env', '.ssh/id_ed25519', 'deploy.pem', 'examples/.env']
  const harmless = ['.env.example', '.env.local.sample', 'id_rsa.pub', 'src/env.ts', '.envrc', 'keys.md']
  expect([...secret, ...harmless].filter(isSecretFile)).toEqual(secret)
})
