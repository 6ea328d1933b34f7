import { z } from 'zod'
import { body, line, mutationInputOf, title } from './fields.ts'
import { findMarked, marked } from './marker.ts'
import { defineMutation } from './mutation.ts'
import { created } from './outcome.ts'

/** gh reads the flag's value as CSV, in which `a,b` would be two labels. */
const labelFlag = (label: string) => `--label="${label.replaceAll('"', '""')}"`

export const createIssue = defineMutation({
  input: mutationInputOf({ title, body: body.default(''), labels: z.array(line.max(256)).max(50).default([]) }),
  isFinal: () => true,

  async plan({ title, body, labels }, { remote }, attempt) {
    const text = marked(body, attempt)
    const args = ['issue', 'create', `--title=${title}`, '--body-file=-', ...labels.map(labelFlag)]
    return {
      preview: {
        action: { en: 'Open this issue on GitHub?', zh: '在 GitHub 上创建此议题？' },
        fields: { title, labels: labels.length > 0 ? JSON.stringify(labels) : undefined },
        body: text,
      },
      send: async () => created(await remote.run(args, text)),
    }
  },

  async find(_input, { remote }, attempt) {
    const url = await findMarked(remote, 'issues?state=all', attempt)
    return url ? created(url) : undefined
  },
})
