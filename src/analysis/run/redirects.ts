import type { Redirect } from '../../syntax/nodes/index.ts'
import { expandFields, expandHeredoc, expandText } from '../expand/words.ts'
import type { Redirection } from '../resolution.ts'
import type { Stream } from '../state/files.ts'
import type { ShellState } from '../state/shell-state.ts'
import { ANYTHING, type Template } from '../template.ts'
import { argumentOf, valueOf } from '../value.ts'

/** Bash numbers the descriptors of `{name}>file` from here. */
const FIRST_NAMED_DESCRIPTOR = 10
const DESCRIPTOR = /^\d*-?$/

/** Whether it opens a file, which may fail. */
export function opensFile({ operator, target }: Redirect): boolean {
  const duplicates = operator[1] === '&' && (target.text === '1' || DESCRIPTOR.test(target.text))
  return !duplicates && !operator.startsWith('<<') && target.text !== '/dev/null'
}

/** Opens what the redirects name. The caller puts `shell.descriptors` back afterwards. */
export function redirect(shell: ShellState, redirects: readonly Redirect[]): void {
  for (const node of redirects) {
    const { operator } = node
    const descriptor = descriptorOf(shell, node)
    const span = shell.spanOf(node.heredoc ?? node.target)
    let target: Template
    let path: Template | undefined
    let stream: Stream | undefined
    if (node.heredoc || operator === '<<<') {
      target = node.heredoc ? expandHeredoc(shell, node.heredoc) : `${expandText(shell, node.target)}\n`
      stream = shell.files.stream([target])
    } else if (node.target.text === '/dev/null' && operator[0] !== '<') target = path = node.target.text
    else if (node.target.text === '1' && operator === '>&') {
      target = node.target.text
      stream = shell.descriptors.output
    } else {
      target = expandFields(shell, node.target)[0]?.text ?? ANYTHING
      if (operator[1] !== '&' || !DESCRIPTOR.test(target)) path = shell.locate(target)
      stream = path === undefined ? shell.descriptors.get(parseInt(target)) : open(shell, operator, path)
    }
    const describe = (): Redirection => ({
      descriptor,
      operator,
      target: argumentOf(target, span),
      path: path === undefined ? undefined : valueOf(path),
    })
    shell.connect(descriptor, stream, describe, redirects)
    if (operator[0] === '&' || (operator === '>&' && path !== undefined)) shell.connect(2, stream)
  }
}

function descriptorOf(shell: ShellState, { descriptor, operator }: Redirect): number {
  if (typeof descriptor !== 'string') return descriptor ?? (operator[0] === '<' ? 0 : 1)
  const number = FIRST_NAMED_DESCRIPTOR + (shell.descriptors.others?.size ?? 0)
  shell.variables.set(descriptor, String(number))
  return number
}

function open(shell: ShellState, operator: string, path: Template): Stream | undefined {
  const { files, descriptors } = shell
  if (operator[0] === '<') return files.stream(files.read(path, descriptors))
  return files.openForWriting(path, operator.endsWith('>>'), descriptors)
}
