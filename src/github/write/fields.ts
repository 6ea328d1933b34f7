import { z } from 'zod'
import { inputOf } from '../call.ts'

/** Text that travels as an argument, and is one line of the question. */
export const line = z
  .string()
  .regex(/^\P{Cc}*$/u, 'must be one line, with no control characters')
  .trim()
  .min(1)

export const title = line.max(256)
export const body = z.string().max(100_000)

export const mutationInputOf = <Shape extends z.ZodRawShape>(shape: Shape) =>
  inputOf({ ...shape, idempotencyKey: z.string().min(1).max(256).optional() })
