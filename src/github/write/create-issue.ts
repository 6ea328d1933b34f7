import { z } from 'zod'
import { notPossible, notSent } from '../error.ts'
import type { Remote } from '../gh/remote.ts'
import type { InputOf } from '../inputs.ts'
import { readPolicy } from '../read/policy.ts'
import { findMarked, marked } from './marker.ts'
import { created, defineMutation } from './mutation.ts'

/** gh reads the flag's value as CSV, in which `a,b` would be two labels. */
const labelFlag = (label: string) => `--label="${label.replaceAll('"', '""')}"`

const MAX_NAMED_LABELS = 50

export const createIssue = defineMutation<InputOf<'gh_issue_create'>>({
  isFinal: () => true,

  async plan({ title, body, labels }, { remote }, attempt) {
    const [{ hasIssues }] = await Promise.all([readPolicy(remote), labels.length > 0 && requireLabels(remote, labels)])
    if (!hasIssues) throw notPossible({ en: 'The repository has issues turned off.', zh: '该仓库已关闭议题功能。' })

    const text = marked(body, attempt)
    const args = ['issue', 'create', `--title=${title}`, '--body-file=-', ...labels.map(labelFlag)]
    return {
      action: { en: 'Open this issue on GitHub?', zh: '在 GitHub 上创建此议题？' },
      fields: { title, labels: labels.length > 0 ? JSON.stringify(labels) : undefined },
      body: text,
      send: async () => created(await remote.run(args, text)),
    }
  },

  async find(_input, { remote }, attempt) {
    const url = await findMarked(remote, 'issues?state=all', attempt)
    return url ? created(url) : undefined
  },
})

async function requireLabels(remote: Remote, wanted: readonly string[]): Promise<void> {
  const names = (await remote.getAll(z.object({ name: z.string() }), 'labels?per_page=100')).map(({ name }) => name)
  const known = new Set(names.map((name) => name.toLowerCase()))
  const missing = wanted.filter((label) => !known.has(label.toLowerCase()))
  if (missing.length === 0) return
  const [unknown, present] = [missing, names.slice(0, MAX_NAMED_LABELS)].map((labels) => JSON.stringify(labels))
  throw notSent('NOT_FOUND', {
    en: `The repository lacks the labels ${unknown}. It has ${present}.`,
    zh: `仓库中没有标签 ${unknown}。现有标签：${present}。`,
  })
}
