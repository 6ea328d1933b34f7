// Only formats that their issuers made recognisable, since a false alarm blocks a commit. No pattern has a capturing
// group, and every repetition that can fail is bounded, which keeps the search linear.

export interface SecretFormat {
  /** The issuer's own name for it, which serves both languages. */
  readonly name: string
  readonly pattern: RegExp
  /** Text close by that shows this one to be public by design. */
  readonly publicNear?: RegExp
}

export const PRIVATE_KEY = 'private key'

export const secretFormats = (): readonly SecretFormat[] => [
  {
    name: PRIVATE_KEY,
    // Between lines of Base64 there may be the `\n`, quotes and `+` of a string in source code.
    pattern:
      /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[^-]|-(?!--)){1,200}?[A-Za-z0-9+/]{48,}=*(?:(?:\\[rn]|[\s"'`,+]){1,80}[A-Za-z0-9+/]{16,}=*){0,400}/,
  },
  { name: 'age key', pattern: /AGE-SECRET-KEY-1[A-Z0-9]{58}\b/ },
  { name: 'GitHub token', pattern: /gh[pousr]_[A-Za-z0-9]{36,251}\b|github_pat_\w{60,255}/ },
  { name: 'GitLab token', pattern: /gl(?:pat|dt|rt|ptt)-[\w-]{20,300}/ },
  { name: 'npm token', pattern: /npm_[A-Za-z0-9]{36}\b|:_authToken=[\w+/=-]{32,200}/ },
  { name: 'PyPI token', pattern: /pypi-AgE[\w-]{60,1000}/ },
  { name: 'RubyGems key', pattern: /rubygems_[0-9a-f]{48}\b/ },
  { name: 'Docker token', pattern: /dckr_[po]at_[\w-]{27,64}/ },
  {
    name: 'AWS access key',
    pattern: /(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
    // A signed link names the key that signed it, and gives nothing else away.
    publicNear: /X-Amz-Credential=|AWSAccessKeyId=/i,
  },
  {
    name: 'AWS secret key',
    pattern:
      /(?:(?:aws_)?secret_access_key|(?:AWS_)?SECRET_ACCESS_KEY|[sS]ecretAccessKey)["']? {0,9}[=: ] {0,9}["']?[A-Za-z0-9+/]{40}(?![\w+/])/,
  },
  {
    name: 'Azure storage key',
    pattern: /AccountKey=[A-Za-z0-9+/]{86}==/,
    // The emulator's account has one key, which its manual prints.
    publicNear: /devstoreaccount1/,
  },
  {
    name: 'Google API key',
    pattern: /AIza[\w-]{35}(?![\w-])/,
    // Firebase and Maps keys are sent to every visitor.
    publicNear: /firebase|authDomain|current_key|GCM_SENDER_ID|maps\.googleapis/i,
  },
  { name: 'Google OAuth secret', pattern: /GOCSPX-[\w-]{28}/ },
  { name: 'Alibaba Cloud access key', pattern: /LTAI[A-Za-z0-9]{20}\b/ },
  { name: 'Tencent Cloud access key', pattern: /AKID[A-Za-z0-9]{32}\b/ },
  { name: 'DigitalOcean token', pattern: /do[opr]_v1_[0-9a-f]{64}\b/ },
  { name: 'Databricks token', pattern: /dapi[0-9a-f]{32}\b/ },
  { name: 'Vault token', pattern: /hv[sb]\.[\w-]{90,300}/ },
  { name: 'Terraform token', pattern: /atlasv1\.[A-Za-z0-9]{60,70}\b/ },
  { name: 'Supabase key', pattern: /sbp_[0-9a-f]{40}\b|sb_secret_[\w-]{30,60}/ },
  { name: 'Anthropic key', pattern: /sk-ant-[a-z]{3,5}\d\d-[\w-]{40,200}/ },
  { name: 'OpenRouter key', pattern: /sk-or-v1-[0-9a-f]{64}\b/ },
  { name: 'OpenAI key', pattern: /sk-(?:proj|svcacct|admin)-[\w-]{40,250}|sk-[A-Za-z0-9]{48}\b/ },
  { name: 'DeepSeek key', pattern: /sk-[0-9a-f]{32}\b/ },
  { name: 'Groq key', pattern: /gsk_[A-Za-z0-9]{52}\b/ },
  { name: 'xAI key', pattern: /xai-[A-Za-z0-9]{80}\b/ },
  { name: 'Hugging Face token', pattern: /hf_[A-Za-z0-9]{34}\b/ },
  { name: 'Stripe key', pattern: /[sr]k_live_[A-Za-z0-9]{24,247}\b/ },
  { name: 'Shopify token', pattern: /shp(?:at|ca|pa|ss)_[0-9a-f]{32}\b/ },
  { name: 'SendGrid key', pattern: /SG\.[\w-]{22}\.[\w-]{43}(?![\w-])/ },
  { name: 'Linear key', pattern: /lin_api_[A-Za-z0-9]{40}\b/ },
  { name: 'Slack token', pattern: /(?:xox[abeprs]|xapp-\d)-[A-Z0-9]{8,14}-[A-Za-z0-9-]{20,200}/ },
  {
    name: 'Slack webhook',
    pattern: /hooks\.slack\.com\/services\/T[A-Z0-9]{8,12}\/B[A-Z0-9]{8,12}\/[A-Za-z0-9]{24}\b/,
  },
  { name: 'Discord webhook', pattern: /discord(?:app)?\.com\/api\/webhooks\/\d{17,20}\/[\w-]{60,80}/ },
  { name: 'Telegram bot token', pattern: /:AA[\w-]{33}(?![\w-])(?<=\d{8}:[\w-]{35})/ },
  {
    name: 'URL password',
    // The password has letters and digits, and the host is neither this machine nor one kept for examples.
    pattern:
      /:\/\/[\w.%-]{0,64}:(?=[^\s@/]{0,99}\d)(?=[^\s@/]{0,99}[A-Za-z])[\w.%~!*+=-]{12,100}@(?!127\.|[\w.-]{0,99}\b(?:example|test|invalid|local|localhost)\b)(?=[\w-]{1,63}\.\w)/,
  },
]
