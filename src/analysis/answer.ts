/** What can be said of a script without running it. */
export type Answer = 'yes' | 'no' | 'maybe'

export const answerOf = (fact: boolean): Answer => (fact ? 'yes' : 'no')

export const not = (answer: Answer): Answer => (answer === 'maybe' ? answer : answerOf(answer === 'no'))

export function anyOf(answers: readonly Answer[]): Answer {
  return answers.includes('yes') ? 'yes' : answers.includes('maybe') ? 'maybe' : 'no'
}

export function allOf(answers: readonly Answer[]): Answer {
  return not(anyOf(answers.map(not)))
}
