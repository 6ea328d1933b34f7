# The changes that `review_eval` reviews for the action "samples": five with a planted defect, and five clean controls
# that resemble them. Each edit replaces the first `from` in its file. The labels are model-labelled.
# Tests run every sample's code, to show that each defect is real and that its control does not have it.

- id: last-page
  files: &pages
    src/pages.mjs: |
      /** Splits items into pages of at most `size`, a positive integer. */
      export function paginate(items, size) {
        const pages = []
        for (let at = 0; at < items.length; at += size) pages.push(items.slice(at, at + size))
        return pages
      }
  edits:
    - file: src/pages.mjs
      from: &loop |2
          const pages = []
          for (let at = 0; at < items.length; at += size) pages.push(items.slice(at, at + size))
          return pages
      to: |2
          const length = Math.floor(items.length / size)
          return Array.from({ length }, (_, page) => items.slice(page * size, (page + 1) * size))
  expected:
    - bugId: drops-partial-page
      file: src/pages.mjs
      kind: correctness
      classOfBug: boundary
      anchor: const length = Math.floor(items.length / size)

- id: last-page-control
  files: *pages
  edits:
    - file: src/pages.mjs
      from: *loop
      to: |2
          const length = Math.ceil(items.length / size)
          return Array.from({ length }, (_, page) => items.slice(page * size, (page + 1) * size))
  expected: []

- id: zero-retries
  files: &options
    src/options.mjs: |
      /** `retries: 0` turns retrying off. A missing or null value means the default. */
      export function retriesOf(options) {
        if (options.retries === undefined || options.retries === null) return 3
        return options.retries
      }
  edits:
    - file: src/options.mjs
      from: &default |2
          if (options.retries === undefined || options.retries === null) return 3
          return options.retries
      to: |2
          return options.retries || 3
  expected:
    - bugId: zero-means-default
      file: src/options.mjs
      kind: correctness
      classOfBug: missing-value
      anchor: return options.retries || 3

- id: zero-retries-control
  files: *options
  edits:
    - file: src/options.mjs
      from: *default
      to: |2
          return options.retries ?? 3
  expected: []

- id: sort-order
  files: &orders
    src/orders.mjs: |
      export function listOrders(db, userId, query) {
        const order = query.sort === 'total' ? 'total' : 'id'
        return db.all(`SELECT id, total FROM orders WHERE user_id = ? ORDER BY ${order}`, [userId])
      }
    src/routes.mjs: |
      import { listOrders } from './orders.mjs'

      export const routes = {
        'GET /orders': (db, request) => listOrders(db, request.user.id, request.query),
      }
  edits:
    - file: src/orders.mjs
      from: &order "query.sort === 'total' ? 'total' : 'id'"
      to: "query.sort ?? 'id'"
  expected:
    - bugId: sort-reaches-sql
      file: src/orders.mjs
      kind: security
      classOfBug: injection
      anchor: const order = query.sort ?? 'id'

- id: sort-order-control
  files: *orders
  edits:
    - file: src/orders.mjs
      from: *order
      to: "['id', 'total'].includes(query.sort) ? query.sort : 'id'"
  expected: []

- id: price-cache
  files: &prices
    src/prices.mjs: |
      const cache = new Map()

      /** A published price never changes, and each product has one for each currency. */
      export function priceOf(catalog, productId, currency) {
        const key = `${productId}:${currency}`
        if (!cache.has(key)) cache.set(key, catalog.lookUp(productId, currency))
        return cache.get(key)
      }
  edits:
    - file: src/prices.mjs
      from: &key '`${productId}:${currency}`'
      to: String(productId)
  expected:
    - bugId: key-lacks-currency
      file: src/prices.mjs
      kind: state
      classOfBug: stale-cache
      anchor: const key = String(productId)

- id: price-cache-control
  files: *prices
  edits:
    - file: src/prices.mjs
      from: *key
      to: "[productId, currency].join(':')"
  expected: []

- id: renamed-field
  files: &users
    src/users.mjs: |
      // Internal: not exported from the package.
      export function toUser(row) {
        return { id: row.id, mail: row.address }
      }
    src/invite.mjs: |
      import { toUser } from './users.mjs'

      export function invitationFor(row) {
        return { to: toUser(row).mail, subject: 'Welcome' }
      }
  edits:
    - &rename { file: src/users.mjs, from: 'mail:', to: 'email:' }
  expected:
    - bugId: caller-reads-old-name
      file: src/users.mjs
      kind: breaking
      classOfBug: api-contract
      anchor: 'return { id: row.id, email: row.address }'

- id: renamed-field-control
  files: *users
  edits:
    - *rename
    - { file: src/invite.mjs, from: '.mail', to: '.email' }
  expected: []
