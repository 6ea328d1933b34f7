import { parameterSpecs, valuesOf } from '../run/binding.ts'
import { forEachItem } from '../run/iteration.ts'
import { blockTest, callMethod, filterItems, propertyOf, runForItem } from '../run/members.ts'
import { applyOperator } from '../run/operators.ts'
import { isLike, isMatch } from '../run/patterns.ts'
import { invokeBlock } from '../run/script-blocks.ts'
import { ANY_LINES, eachMatch, is, isMany, itemsOf, numberOf, type PsValue } from '../run/values.ts'
import type { Cmdlet, CmdletRun } from './cmdlet.ts'

function forEachObject(cmdlet: CmdletRun): void {
  const { session, use, bound } = cmdlet
  const items = use.input ?? [cmdlet.value('inputobject') ?? null]
  const given = [...itemsOf(cmdlet.value('process') ?? cmdlet.value('parallel')), ...valuesOf(bound.rest)]
  const blocks = given.filter((each) => is('block', each))
  if (blocks.length === 0) {
    // `ForEach-Object Name` reads a property, and `ForEach-Object Trim` calls a method.
    const [name, ...args] = given
    const member = session.text(name).toLowerCase()
    const calls = args.length > 0 || /^(?:trim|to[lus]|delete)/.test(member)
    return session.emit(calls ? callMethod(session, items, member, args, use) : propertyOf(session, items, member))
  }
  // Of several blocks the first runs before the items, and of three or more the last runs after them.
  const begin = cmdlet.value('begin') ?? (blocks.length > 1 ? blocks.shift() : undefined)
  const end = cmdlet.value('end') ?? (blocks.length > 1 ? blocks.pop() : undefined)
  if (is('block', begin)) invokeBlock(session, begin)
  forEachItem(session, blocks[0]!.node, items, (item) => blocks.forEach((block) => runForItem(session, block, item)))
  if (is('block', end)) invokeBlock(session, end)
}

/** `Where-Object { ... }` or `Where-Object Name -like '*.log'`. */
function whereObject({ session, use }: CmdletRun): void {
  const [subject = null, operand = null] = use.args.flatMap(({ value }) => (value === undefined ? [] : [value]))
  const items = use.input ?? []
  if (is('block', subject)) return filterItems(session, subject.node, items, blockTest(session, subject))
  const operator = use.args.find(({ flag }) => flag && !/^-(?:prop|val)/i.test(flag))?.flag!.toLowerCase()
  filterItems(session, use, items, (item) => {
    const property = propertyOf(session, item, session.text(subject).toLowerCase())
    return operator ? applyOperator(session, operator, property, operand) : property
  })
}

function selectObject(cmdlet: CmdletRun): void {
  const { session, bound } = cmdlet
  const items = cmdlet.input('inputobject').flatMap(eachMatch)
  const [first, last, skip = 0] = ['first', 'last', 'skip'].map((name) => numberOf(cmdlet.text(name) ?? '?'))
  const cuts = ['first', 'last', 'skip'].filter((name) => bound.named.has(name))
  const isCounted = cuts.every((name) => numberOf(cmdlet.text(name)!) !== undefined) && !items.some(isMany)
  if (bound.rest.length > 0 || bound.named.has('property') || (cuts.length > 0 && !isCounted)) return runBlocks(cmdlet)
  const kept =
    last === undefined
      ? items.slice(skip).slice(0, first)
      : items.slice(0, items.length - skip).slice(-last || Infinity)
  const property = cmdlet.text('expandproperty')?.toLowerCase()
  session.emit(property === undefined ? kept : propertyOf(session, kept, property))
}

/** For a cmdlet whose output is unknown. A block among its arguments, such as a calculated property, may run. */
function runBlocks({ session, use }: CmdletRun, output: PsValue = ANY_LINES): void {
  const values = use.args.flatMap(({ value }) => itemsOf(value))
  for (const value of values.flatMap((each) => (is('table', each) ? [...each.entries.values()] : [each]))) {
    if (!is('block', value)) continue
    session.shell.maybeRun(() => session.collect(() => runForItem(session, value, session.unknown())))
  }
  session.emit(output)
}

function selectString(cmdlet: CmdletRun): void {
  const { session, use, bound } = cmdlet
  const patterns = cmdlet.texts('pattern')
  if (!use.input || bound.rest.length > 0 || patterns.length !== 1) return session.emit(ANY_LINES)
  const { budget } = session.shell
  const exactCase = cmdlet.has('casesensitive')
  const literal = `*${patterns[0]!.replace(/[*?[`]/g, '`$&')}*`
  for (const item of session.bounded(use.input)) {
    const text = session.text(item)
    const answer = cmdlet.has('simplematch')
      ? isLike(text, literal, budget, exactCase)
      : isMatch(text, patterns[0]!, budget, exactCase)
    if (answer === 'maybe') session.emit(ANY_LINES)
    else if ((answer === 'yes') !== cmdlet.has('notmatch')) session.emit({ kind: 'opaque', text })
  }
}

export const PIPELINE_CMDLETS: readonly Cmdlet[] = [
  {
    names: 'foreach-object foreach %',
    effect: 'session',
    parameters: parameterSpecs('process=membername', 'begin end parallel inputobject throttlelimit', ''),
    run: forEachObject,
  },
  { names: 'where-object where ?', effect: 'none', run: whereObject },
  {
    names: 'select-object select',
    effect: 'none',
    parameters: parameterSpecs('property', 'first last skip expandproperty inputobject', 'unique'),
    run: selectObject,
  },
  {
    names: 'select-string sls',
    effect: 'none',
    parameters: parameterSpecs('pattern', '', 'notmatch simplematch casesensitive raw'),
    run: selectString,
  },
  // The order of the items is left as it is: each of them still gets its turn.
  {
    names: 'sort-object sort get-unique gu',
    effect: 'none',
    parameters: parameterSpecs('property', '', 'descending unique'),
    run: (cmdlet) => runBlocks(cmdlet, cmdlet.use.input ?? []),
  },
  {
    names: 'write-output echo write',
    effect: 'none',
    parameters: parameterSpecs('', 'inputobject', 'noenumerate'),
    run: (cmdlet) =>
      cmdlet.session.emit([...cmdlet.input('inputobject'), ...valuesOf(cmdlet.bound.rest).flatMap(itemsOf)]),
  },
  {
    names: 'out-string',
    effect: 'none',
    parameters: parameterSpecs('', 'inputobject width', 'stream nonewline'),
    run(cmdlet) {
      const { session } = cmdlet
      const items = cmdlet.input('inputobject')
      session.emit(
        cmdlet.has('stream') ? items : cmdlet.has('nonewline') ? session.text(items, '') : session.printed(items),
      )
    },
  },
  {
    names: `out-null out-host oh out-default write-host write-verbose write-debug write-warning write-error
      write-information write-progress start-sleep sleep clear-host cls set-strictmode`,
    effect: 'none',
    run: (cmdlet) => runBlocks(cmdlet, null),
  },
  {
    names: 'get-date get-random new-guid measure-object measure convertto-json get-filehash',
    effect: 'none',
    run: (cmdlet) => runBlocks(cmdlet, cmdlet.session.unknown()),
  },
  {
    names: `format-table ft format-list fl format-wide fw format-hex fhx group-object group compare-object compare diff
      convertfrom-json convertfrom-csv convertto-csv import-csv select-xml join-string get-member gm get-process gps ps
      get-service gsv get-itemproperty gp get-itempropertyvalue get-variable gv get-alias gal get-module gmo get-psdrive
      get-acl get-help get-host get-culture get-executionpolicy get-nettcpconnection get-ciminstance test-json`,
    effect: 'none',
    run: (cmdlet) => runBlocks(cmdlet),
  },
]
