/** Each scale rises from left to right. */
export const SEVERITIES = ['nit', 'important', 'blocker'] as const
export const TIERS = ['low', 'medium', 'high'] as const
export const DEPTHS = ['quick', 'standard', 'deep'] as const

export type Severity = (typeof SEVERITIES)[number]
export type Tier = (typeof TIERS)[number]
export type Depth = (typeof DEPTHS)[number]

export const LENSES = ['correctness', 'security', 'state', 'breaking'] as const
export type Lens = (typeof LENSES)[number]

export const DISMISSALS = ['wrong', 'intentional', 'wontfix'] as const

export const atLeast = <Step>(scale: readonly Step[], step: Step, floor: Step): boolean =>
  scale.indexOf(step) >= scale.indexOf(floor)

export const highest = <Step>(scale: readonly Step[], steps: readonly Step[]): Step =>
  scale.findLast((step) => steps.includes(step)) ?? scale[0]!
