import { type Argument, sliceArgument, templateOf, type Value, valueOf } from '../analysis/index.ts'
import { type Call, textOf } from './call.ts'
import { contentsOf } from './commit-message.ts'
import type { GitContext } from './git-context.ts'

export type ApiCall = Call<'gh api'>

/** One value in the body of a request. */
export interface ApiField {
  readonly name: string
  readonly value: Value
  /** The words that hold it, or that name its file. */
  readonly argument: Argument
  readonly inFile: boolean
}

export function methodOf(call: ApiCall): Value {
  const given = call.option('method')?.value
  return given ?? valueOf(call.has('field', 'raw-field', 'input') ? 'POST' : 'GET')
}

export const onlyReads = (call: ApiCall): boolean => /^(GET|HEAD)$/i.test(textOf(methodOf(call)) ?? '')

/** Without the host, the query, or a slash at either end. */
export function endpointOf({ operands: [endpoint] }: ApiCall): string {
  const path = endpoint ? templateOf(endpoint).split('?', 1)[0]! : ''
  return path.replace(/^(https?:\/\/[^/]+(\/api(\/v3)?)?)?\/|\/$/g, '')
}

export function fieldsOf(call: ApiCall, git: GitContext): ApiField[] {
  const input = call.option('input')?.value
  const pairs = [...call.uses('raw-field'), ...call.uses('field')].flatMap(
    ({ name: option, value: pair }): ApiField[] => {
      const [key, name = '', at] = /^([\w[\].-]+)=(@)?/.exec(pair ? templateOf(pair) : '') ?? []
      if (!pair || !key) return []
      // Only `--field` reads a file.
      if (!at || option !== 'field') {
        const value = sliceArgument(pair, name.length + 1)
        return [{ name, value, argument: pair, inFile: false }]
      }
      const file = sliceArgument(pair, key.length)
      return contentsOf(file, call, git).map((value) => ({ name, value, argument: file, inFile: true }))
    },
  )
  if (!input) return pairs
  const members = contentsOf(input, call, git).flatMap(membersOf)
  return [...pairs, ...members.map((member) => ({ ...member, argument: input, inFile: true }))]
}

/** The members of a JSON object. Any other text is one field with no name. */
function membersOf(json: Value): Pick<ApiField, 'name' | 'value'>[] {
  try {
    return Object.entries(JSON.parse(templateOf(json)) as object).map(([name, member]) => ({
      name,
      value: { ...valueOf(typeof member === 'string' ? member : JSON.stringify(member)), fromDisk: json.fromDisk },
    }))
  } catch {
    return [{ name: '', value: json }]
  }
}

/** For the prefilter: whether literal arguments may make the call send anything. */
export const maySend = (args: readonly string[]): boolean =>
  args.some((arg) => /^(-\w*[XfF]|--(method|field|raw-field|input))/.test(arg))
