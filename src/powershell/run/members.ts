import { hasGap, hasKnownText, type Template } from '../../analysis/template.ts'
import { endsWith, startsWith, valueOf } from '../../analysis/value.ts'
import type { Span } from '../../text/span.ts'
import { forEachItem } from './iteration.ts'
import { leafOf, parentOf } from './paths.ts'
import { startProgram, argumentFor } from './programs.ts'
import { invokeBlock } from './script-blocks.ts'
import type { PsSession } from './session.ts'
import {
  ANY_LINES,
  type BlockValue,
  FILE_LENGTH,
  type FileItem,
  fromAnswer,
  is,
  isList,
  isMany,
  isPlain,
  itemsOf,
  numberOf,
  type PsValue,
  truthOf,
  unwrap,
} from './values.ts'
import { withVariable } from './variables.ts'

function fileProperty(file: FileItem, name: string): PsValue | undefined {
  if (/^(?:fullname|path|pspath|providerpath)$/.test(name))
    return file.glob === undefined && !file.isDeep ? file.text : file
  if (name === 'length' && file.isFolder === false) return FILE_LENGTH
  if (name === 'psiscontainer') return file.isFolder
  if (file.glob !== undefined) return undefined
  const leaf = leafOf(file.text)
  const extension = hasGap(leaf) ? undefined : (/\.[^.]*$/.exec(leaf)?.[0] ?? '')
  if (name === 'name') return leaf
  if (name === 'extension') return extension
  if (name === 'basename' && extension !== undefined) return leaf.slice(0, leaf.length - extension.length)
  return /^(?:directory|directoryname|parent)$/.test(name) ? { kind: 'file', text: parentOf(file.text) } : undefined
}

/** `name` is in lower case. A list has the properties of its items. */
export function propertyOf(session: PsSession, target: PsValue, name: string): PsValue {
  const counts = name === 'count' || name === 'length'
  let found: PsValue | undefined
  if (isList(target) && counts)
    found = target.some((item) => isMany(item) || is('opaque', item)) ? undefined : target.length
  else if (isList(target)) {
    found = unwrap(session.bounded(target).map((item) => (isList(item) ? ANY_LINES : propertyOf(session, item, name))))
  } else if (is('table', target)) {
    // Keys are kept in lower case, so their spelling is unknown.
    found = target.entries.get(name)
    if (found === undefined && name === 'values') found = [...target.entries.values()]
  } else if (is('file', target) && target.matches && name !== 'fullname')
    found = propertyOf(session, target.matches(), name)
  else if (is('file', target)) found = fileProperty(target, name)
  // The path of a command, and the line of a match.
  else if (is('opaque', target) && hasKnownText(target.text) && /^(?:source|path|line)$/.test(name)) found = target.text
  else if (is('lines', target) && !counts) found = ANY_LINES
  else if (typeof target === 'boolean' && name === 'ispresent') found = target
  else if (typeof target === 'string' && name === 'length' && !hasGap(target)) found = target.length
  return found === undefined ? session.unknown() : found
}

export function elementOf(session: PsSession, target: PsValue, index: PsValue): PsValue {
  if (isList(index))
    return session.bounded(index).map((each) => (isList(each) ? null : elementOf(session, target, each)))
  if (!isPlain(index)) return session.unknown()
  if (is('table', target)) return target.entries.get(session.text(index).toLowerCase()) ?? null
  const at = numberOf(index)
  const isKnown = isList(target) ? !session.bounded(target).some(isMany) : typeof target === 'string' && !hasGap(target)
  return isKnown && at !== undefined ? ((target as readonly PsValue[] | string).at(at) ?? null) : session.unknown()
}

/** The output of a block for one item, as `ForEach-Object` and `.ForEach()` run it. */
export const runForItem = (session: PsSession, block: BlockValue, item: PsValue): void =>
  withVariable(session, '_', item, () => invokeBlock(session, block))

/** The items that may pass. Of a glob, it is unknown which files those are. */
export function filterItems(
  session: PsSession,
  loop: object,
  items: readonly PsValue[],
  test: (item: PsValue) => PsValue,
): void {
  forEachItem(session, loop, items, (item) => {
    const answer = truthOf(test(item))
    if (answer !== 'no') session.emit([answer === 'maybe' && isMany(item) ? ANY_LINES : item])
  })
}

export const blockTest = (session: PsSession, block: BlockValue) => (item: PsValue) =>
  unwrap(session.collect(() => runForItem(session, block, item)))

function stringMethod(session: PsSession, text: Template, name: string, args: readonly PsValue[]): PsValue | undefined {
  const [first = '', second = ''] = args.map((each) => session.text(each))
  const keepingGaps = (edit: (whole: Template) => Template) =>
    session.shell.unknowns.derive(session.shell.budget.clip(text), edit)
  if (hasGap(first + second)) return undefined
  switch (`${name}/${args.length}`) {
    case 'tostring/0':
      return text
    case 'trim/0':
      return keepingGaps((whole) => whole.trim())
    case 'trimstart/0':
      return keepingGaps((whole) => whole.trimStart())
    case 'trimend/0':
      return keepingGaps((whole) => whole.trimEnd())
    case 'tolower/0':
    case 'tolowerinvariant/0':
      return session.edited(text, (whole) => whole.toLowerCase())
    case 'toupper/0':
    case 'toupperinvariant/0':
      return session.edited(text, (whole) => whole.toUpperCase())
    case 'replace/2':
      return first === '' ? undefined : session.edited(text, (whole) => session.join(whole.split(first), second))
    case 'substring/1':
    case 'substring/2':
      return session.edited(text, (whole) => whole.slice(Number(first)).slice(0, second ? Number(second) : undefined))
    case 'split/1':
      return hasGap(text) || first.length !== 1 ? ANY_LINES : session.bounded(text.split(first))
    case 'startswith/1':
      return fromAnswer(startsWith(valueOf(text), first))
    case 'endswith/1':
      return fromAnswer(endsWith(valueOf(text), first))
    case 'contains/1':
      return text.includes(first) || (hasGap(text) ? undefined : false)
    default:
      return undefined
  }
}

/** `name` is in lower case, and `span` is in the outermost script. */
export function callMethod(
  session: PsSession,
  target: PsValue,
  name: string,
  args: readonly PsValue[],
  span: Span,
): PsValue {
  const [first = null] = args
  let result: PsValue | undefined
  if (is('block', first) && name === 'foreach') {
    const run = (item: PsValue) => runForItem(session, first, item)
    result = session.collect(() => forEachItem(session, first.node, itemsOf(target), run))
  } else if (is('block', first) && name === 'where') {
    result = session.collect(() => filterItems(session, first.node, itemsOf(target), blockTest(session, first)))
  } else if (is('block', target)) {
    const given = args.map((value) => ({ value, start: span.start, end: span.end }))
    if (!name.startsWith('invoke')) result = name === 'tostring' ? session.text(target) : target
    else result = unwrap(session.collect(() => invokeBlock(session, target, { args: given })))
  } else if (is('file', target) && name === 'delete') {
    const recursive = truthOf(first) === 'no' ? [] : ['-r']
    startProgram(session.shell, ['rm', ...recursive, '--', argumentFor(session, target, span)], span)
    result = null
  } else if (isList(target)) {
    const each = (item: PsValue) => (isList(item) ? ANY_LINES : callMethod(session, item, name, args, span))
    if (name === 'toarray') result = target
    else if (name !== 'contains' && name !== 'tostring') result = unwrap(session.bounded(target).map(each))
  } else if (is('lines', target)) result = name.startsWith('trim') ? target : ANY_LINES
  else if (target !== null && !is('table', target)) result = stringMethod(session, session.text(target), name, args)
  return result === undefined ? session.unknown() : result
}
