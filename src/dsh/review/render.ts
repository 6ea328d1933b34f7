const SHOWN_ITEMS = 200

/** Fields that dsh-review does not have. The model is shown them only when they say something. */
const OCCASIONAL =
  /^(moreOpen|waived|waivers|fixed|preExisting|late|withheld|masked|dropped|unreviewed|needsHuman|notes|next)$/

const isEmpty = (value: unknown): boolean => !value || (typeof value === 'object' && Object.keys(value).length === 0)

/** The model pays for every character, so it is spared those and the far end of long lists. */
export const renderResult = (result: object): string =>
  JSON.stringify(result, function (this: object, key, value: unknown) {
    if (this === result && OCCASIONAL.test(key) && isEmpty(value)) return undefined
    if (!Array.isArray(value) || value.length <= SHOWN_ITEMS) return value
    return [...value.slice(0, SHOWN_ITEMS), `and ${value.length - SHOWN_ITEMS} more`]
  })
