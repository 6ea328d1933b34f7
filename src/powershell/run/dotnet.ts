import { scriptTextOf } from '../../analysis/run/subshell.ts'
import { hasGap, hasKnownText, type Template } from '../../analysis/template.ts'
import { argumentOf } from '../../analysis/value.ts'
import type { Span } from '../../text/span.ts'
import { format } from './operators.ts'
import { joinPaths, leafOf, parentOf, pathOf, temporaryFile } from './paths.ts'
import { readFile, startProgram, writeFile } from './programs.ts'
import { parseOrNote } from './script-blocks.ts'
import type { PsSession } from './session.ts'
import { itemsOf, type PsValue, truthOf } from './values.ts'
import { readEnvironment, writeEnvironment } from './variables.ts'

interface StaticCall {
  readonly session: PsSession
  readonly args: readonly PsValue[]
  /** The arguments as strings. */
  readonly texts: readonly [Template, Template, ...Template[]]
  /** The first argument as a path. */
  readonly path: Template
  readonly span: Span
}

type Member = (call: StaticCall) => PsValue | undefined | void

const writing =
  (appends: boolean, asLines: boolean): Member =>
  ({ session, args, texts, path, span }) =>
    writeFile(session.shell, path, asLines ? session.printed(itemsOf(args[1])) : texts[1], appends, span)

const moving =
  (program: string): Member =>
  ({ session: { shell }, args, path, texts, span }) => {
    const overwrites = truthOf(args[2] ?? false) !== 'no'
    startProgram(shell, [program, ...(overwrites ? [] : ['-n']), '--', path, pathOf(shell, texts[1])], span)
  }

const isBlank = (text: Template) => (hasKnownText(text) ? false : text === '' || undefined)

/** The static members of .NET that make text or change files, by `type::name` in lower case. */
const MEMBERS: Readonly<Record<string, Member>> = {
  'string::empty': () => '',
  'string::join': ({ session, args, texts }) => session.text(args.slice(1).flatMap(itemsOf), texts[0]),
  'string::concat': ({ session, args }) => session.text(args.flatMap(itemsOf), ''),
  'string::format': ({ session, args, texts }) => format(session, texts[0], args.slice(1).flatMap(itemsOf)),
  'string::isnullorempty': ({ texts }) => isBlank(texts[0]),
  'string::isnullorwhitespace': ({ texts }) => isBlank(texts[0].trim()),
  'environment::newline': () => '\n',
  'environment::getenvironmentvariable': ({ session, texts }) =>
    hasGap(texts[0]) ? undefined : (readEnvironment(session.shell, texts[0]) ?? null),
  'environment::setenvironmentvariable': ({ session, texts }) => {
    if (!/^(?:user|machine)$/i.test(texts[2] ?? '')) writeEnvironment(session.shell, texts[0], texts[1])
  },
  'scriptblock::create': ({ session: { shell }, texts, span }) =>
    parseOrNote(shell, scriptTextOf(shell, argumentOf(texts[0], span))),
  'collections.arraylist::new': () => [],
  'collections.generic.list::new': ({ args }) => (args.length === 0 ? [] : undefined),
  'io.path::combine': ({ session, args }) => args.length > 0 && joinPaths(args.map((each) => session.text(each))),
  'io.path::getfilename': ({ path }) => leafOf(path),
  'io.path::getdirectoryname': ({ path }) => parentOf(path),
  'io.path::getfullpath': ({ session, path }) => session.shell.locate(path),
  'io.path::gettempfilename': ({ session }) => temporaryFile(session.shell),
  'io.path::gettemppath': ({ session }) => `${readEnvironment(session.shell, 'TEMP') ?? ''}/`,
  'io.file::readalltext': ({ session, path, span }) => readFile(session.shell, path, span),
  'io.file::readalllines': ({ session, path, span }) => session.lines(readFile(session.shell, path, span)),
  'io.file::writealltext': writing(false, false),
  'io.file::writealllines': writing(false, true),
  'io.file::writeallbytes': writing(false, false),
  'io.file::appendalltext': writing(true, false),
  'io.file::copy': moving('cp'),
  'io.file::move': moving('mv'),
  'io.file::delete': ({ session, path, span }) => startProgram(session.shell, ['rm', '--', path], span),
  'io.directory::delete': ({ session, args, path, span }) => {
    const remove = truthOf(args[1] ?? false) === 'no' ? ['rmdir'] : ['rm', '-r']
    startProgram(session.shell, [...remove, '--', path], span)
  },
}

/** `[Type]::Name` or `[Type]::Name(args)`. */
export function staticMember(session: PsSession, member: string, args: readonly PsValue[], span: Span): PsValue {
  const [first = '', second = '', ...others] = args.map((each) => session.text(each))
  const call = { session, args, texts: [first, second, ...others], path: first.replaceAll('\\', '/'), span } as const
  const result = MEMBERS[member]?.(call)
  return result === undefined ? session.unknown() : result
}
