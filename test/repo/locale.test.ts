import { expect, test } from 'vitest'
import { localeOf } from '../../src/repo/locale.ts'

test.for([
  [{ LANG: 'zh_CN.UTF-8' }, 'zh'],
  [{ LANG: 'de_DE.UTF-8' }, 'en'],
  [{ LANG: 'zh_CN.UTF-8', LC_ALL: 'C' }, 'en'],
  [{ LANG: 'C', LC_ALL: '', LC_MESSAGES: 'zh_TW' }, 'zh'],
  [{ LC_ALL: 'en_US', GITKEEL_LANG: 'zh' }, 'zh'],
])('%j speaks %s', ([env, locale]) => {
  expect(localeOf(env)).toBe(locale)
})
