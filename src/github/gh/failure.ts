import type { Message } from '../../text/message.ts'
import { type ErrorCode, GitHubError } from '../error.ts'

/** Its words are the advice to the model. */
interface Cause extends Message {
  readonly code: ErrorCode
  readonly pattern: RegExp
}

/** gh exits with 1 for nearly everything, so its words are all there is to go by. The first match decides. */
const causes: readonly Cause[] = [
  {
    code: 'GH_RATE_LIMIT',
    pattern: /rate limit|HTTP 429|submitted too quickly/i,
    en: 'GitHub is limiting requests. Wait before trying again; `gh api rate_limit` shows when the limit resets.',
    zh: 'GitHub 正在限制请求频率。请稍后重试；`gh api rate_limit` 可查看恢复时间。',
  },
  {
    code: 'NO_REPOSITORY',
    pattern: /find git executable/i,
    en: 'gh needs git to find the repository. Ask the user to install git and put it on PATH.',
    zh: 'gh 需要 git 才能确定仓库。请让用户安装 git 并加入 PATH。',
  },
  {
    code: 'NOT_FOUND',
    pattern: /no pull requests found for branch|not on any branch/i,
    en: 'What is checked out has no pull request. Give `number`, or open one with gh_pr_create.',
    zh: '当前检出的内容没有对应的拉取请求。请给出 `number`，或用 gh_pr_create 创建。',
  },
  {
    code: 'NO_REPOSITORY',
    pattern: /not a git repository|no git remotes|none of the git remotes/i,
    en: 'This directory is not a checkout of a GitHub repository that gh knows. Set `cwd` to one, or add its remote.',
    zh: '此目录不是 gh 可识别的 GitHub 仓库检出。请将 `cwd` 设为这样的目录，或添加远程仓库。',
  },
  {
    code: 'GH_AUTH',
    pattern: /HTTP 401|Bad credentials|gh auth (?:login|refresh)|set the GH_\w*TOKEN/i,
    en: 'gh is not logged in, or its token was refused. Ask the user to run `gh auth login` or to set GH_TOKEN.',
    zh: 'gh 未登录，或令牌被拒绝。请让用户运行 `gh auth login` 或设置 GH_TOKEN。',
  },
  {
    code: 'GH_FORBIDDEN',
    pattern: /Resource not accessible by|HTTP 403/i,
    en: 'This login may not do that. A fine-grained token can never read the check runs of a private repository. Ask the user for a token that may, or to run `gh auth login`.',
    zh: '当前登录没有此权限。细粒度令牌无法读取私有仓库的检查结果。请让用户提供有权限的令牌，或运行 `gh auth login`。',
  },
  {
    code: 'NOT_FOUND',
    pattern: /HTTP 404|Could not resolve to|could not add label/i,
    en: 'GitHub has no such item, or this login cannot see it. Check the number or name.',
    zh: 'GitHub 上没有该对象，或当前登录无权查看。请核对编号或名称。',
  },
  {
    code: 'PR_CHANGED',
    pattern: /(?:Head|Base) branch was modified|expected head oid/i,
    en: 'A push arrived after the check, so nothing was merged. Look at what changed, then merge again.',
    zh: '检查之后有新的推送，因此未合并。请先查看变更，再重新合并。',
  },
  {
    code: 'GH_UNREACHABLE',
    pattern: /(?:HTTP|code:) 5\d\d|Something went wrong|\bEOF\b|error connecting|connection reset|"http\S*": /,
    en: 'GitHub did not answer. Check the network and try again.',
    zh: 'GitHub 没有响应。请检查网络后重试。',
  },
]

/** Names the cause of a nonzero exit, and quotes gh's own words after the advice. */
export function failureOf(stderr: string, stdout: string): GitHubError {
  const cause = causes.find(({ pattern }) => pattern.test(stderr))
  const advice = cause ?? { en: 'gh failed.', zh: 'gh 执行失败。' }
  // `gh api` says only "Validation Failed", and prints the reasons with the reply.
  const words = stderr.includes('HTTP 422') ? `${stderr.trim()}\n${stdout}` : stderr.trim()
  return new GitHubError(cause?.code ?? 'GH_FAILED', { en: `${advice.en}\n${words}`, zh: `${advice.zh}\n${words}` })
}

export const missing = (path: string, cause: string): GitHubError =>
  new GitHubError('GH_MISSING', {
    en: `Cannot start "${path}" (${cause}). Ask the user to install the GitHub CLI from https://cli.github.com and put it on PATH, or to give its path in Gitkeel's settings.`,
    zh: `无法启动“${path}”（${cause}）。请让用户从 https://cli.github.com 安装 GitHub CLI 并加入 PATH，或在 Gitkeel 设置中填写其路径。`,
  })

export const timedOut = (ms: number): GitHubError =>
  new GitHubError('GH_TIMEOUT', {
    en: `gh did not finish in ${ms / 1000} s. Check the network and try again.`,
    zh: `gh 在 ${ms / 1000} 秒内没有完成。请检查网络后重试。`,
  })

export const outputCut = (limit: number): GitHubError =>
  new GitHubError('GH_OUTPUT_CUT', {
    en: `gh printed more than ${limit} characters, so none of it was used. Ask for less, or open the page on GitHub.`,
    zh: `gh 的输出超过 ${limit} 个字符，已全部弃用。请缩小请求范围，或在 GitHub 上查看。`,
  })

export const badJson = (detail: string): GitHubError =>
  new GitHubError('GH_BAD_JSON', {
    en: `gh's reply is not the expected JSON. Check that gh is version 2.23 or later and no proxy rewrites replies.\n${detail}`,
    zh: `gh 的返回不是预期的 JSON。请确认 gh 版本不低于 2.23，且没有代理改写响应。\n${detail}`,
  })
