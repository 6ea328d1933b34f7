import { type WithoutCarriageReturns, withoutCarriageReturns } from '../text/line-ends.ts'

/** Git Bash, unlike any other, drops each carriage return before it parses, even between quotes. */
export const readByGitBash = (source: string): WithoutCarriageReturns => withoutCarriageReturns(source, /\r/g)

export const asGitBashReads = (source: string): string => readByGitBash(source).text
