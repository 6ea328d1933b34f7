import type { PsElement, PsVariable } from '../syntax/nodes.ts'
import type { GivenArgument } from './binding.ts'
import type { PsSession } from './session.ts'
import { is, itemsOf, type PsValue } from './values.ts'

/** Evaluates the elements of a command, and spreads its splats. */
export function argumentsOf(session: PsSession, elements: readonly PsElement[]): GivenArgument[] {
  return elements.flatMap((node): GivenArgument | GivenArgument[] => {
    if (node.kind === 'variable' && node.splatted) return splat(session, node)
    const { start, end } = session.shell.spanOf(node)
    if (node.kind === 'parameter')
      return { flag: node.text, value: node.value && session.evaluate(node.value), node, start, end }
    // A number keeps its spelling, so `007` is not `7`.
    const isText = node.kind === 'verbatim' || (node.kind === 'number' && String(Number(node.text)) !== node.text)
    return { flag: undefined, value: isText ? node.text : session.evaluate(node), node, start, end }
  })
}

function splat(session: PsSession, node: PsVariable): GivenArgument[] {
  const { start, end } = session.shell.spanOf(node)
  const given = (flag: string | undefined, value: PsValue | undefined) => ({ flag, value, node: undefined, start, end })
  const all = session.evaluate(node)
  if (is('table', all)) {
    session.shell.budget.spendOnItems(all.entries.size)
    return [...all.entries].map(([key, value]) => given(`-${key}:`, value))
  }
  if (is('opaque', all)) return [given(undefined, { kind: 'lines', text: all.text })]
  // Only `$args` remembers which of its strings were the names of parameters.
  const keepsNames = node.name.toLowerCase() === 'args'
  return session
    .bounded(itemsOf(all))
    .map((item) =>
      keepsNames && typeof item === 'string' && /^-[a-z]\w*$/i.test(item)
        ? given(item, undefined)
        : given(undefined, item),
    )
}
