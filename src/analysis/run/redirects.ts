import type { Redirect } from '../../syntax/nodes/index.ts'
import { expandFields, expandHeredoc, expandText } from '../expand/words.ts'
import type { Stream } from '../state/files.ts'
import type { Shell } from '../state/shell.ts'
import { ANYTHING, type Template } from '../template.ts'

/** Bash numbers the descriptors of `{name}>file` from here. */
const FIRST_NAMED_DESCRIPTOR = 10
const DESCRIPTOR = /^\d*-?$/

/** Whether it opens a file, which may fail. */
export function opensFile({ operator, target }: Redirect): boolean {
  const duplicates = operator[1] === '&' && (target.text === '1' || DESCRIPTOR.test(target.text))
  return !duplicates && !operator.startsWith('<<') && target.text !== '/dev/null'
}

/** Opens what the redirects name. The caller puts `shell.descriptors` back afterwards. */
export function redirect(shell: Shell, redirects: readonly Redirect[]): void {
  for (const node of redirects) {
    const { operator } = node
    const descriptor = descriptorOf(shell, node)
    if (node.heredoc) shell.connect(descriptor, holding(shell, expandHeredoc(shell, node.heredoc)))
    else if (operator === '<<<') shell.connect(descriptor, holding(shell, `${expandText(shell, node.target)}\n`))
    else {
      const target = expandFields(shell, node.target)[0]?.text ?? ANYTHING
      const duplicates = operator[1] === '&' && DESCRIPTOR.test(target)
      const stream = duplicates ? shell.descriptors.get(parseInt(target)) : open(shell, operator, target)
      shell.connect(descriptor, stream)
      if (operator[0] === '&' || (operator === '>&' && !duplicates)) shell.connect(2, stream)
    }
  }
}

function descriptorOf(shell: Shell, { descriptor, operator }: Redirect): number {
  if (typeof descriptor !== 'string') return descriptor ?? (operator[0] === '<' ? 0 : 1)
  const number = FIRST_NAMED_DESCRIPTOR + shell.descriptors.size
  shell.variables.set(descriptor, String(number))
  return number
}

const holding = (shell: Shell, text: Template): Stream => shell.files.stream([text])

function open(shell: Shell, operator: string, target: Template): Stream | undefined {
  const { files, descriptors } = shell
  const path = shell.locate(target)
  if (operator[0] === '<') return files.stream(files.read(path, descriptors))
  return files.openForWriting(path, operator.endsWith('>>'), descriptors)
}
