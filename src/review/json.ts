import { z } from 'zod'
import { withoutByteOrderMark } from '../text/line-ends.ts'
import { Failure } from '../text/failure.ts'

/** Reads a JSON file that a person may have saved. An error names `source` and the fault. */
export function parseJson<Value>(schema: z.ZodType<Value>, text: string, source: string): Value {
  try {
    return schema.parse(JSON.parse(withoutByteOrderMark(text)))
  } catch (error) {
    const fault = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message
    throw new Failure({ en: `${source} is not valid: ${fault}`, zh: `${source} 无效：${fault}` }, { cause: error })
  }
}
