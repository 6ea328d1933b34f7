const SECRET_NAMES = [
  /(^|\/)\.env(\.[^/]+)?$|\.env$|(^|\/)\.dev\.vars$/,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)([_-][\w-]+)?$/,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfstate)$/,
  /(^|\/)([._]netrc|\.git-credentials|\.pgpass|\.pypirc|\.aws\/credentials|\.kube\/config|\.docker\/config\.json)$/,
]

const TEMPLATE = /(^|[._-])(example|sample|template|tmpl|tpl|dist|defaults?|schema)([._-]|$)/

/** Whether a file of this name is meant to hold credentials, as `.env` is and `.env.example` is not. */
export function isSecretFile(path: string): boolean {
  const lower = path.toLowerCase()
  return SECRET_NAMES.some((name) => name.test(lower)) && !TEMPLATE.test(lower.slice(lower.lastIndexOf('/') + 1))
}
