import { createContext, useContext } from 'react'
import type { Locale } from '../text/message.ts'

export const LocaleContext = createContext<Locale>('en')

export const useLocale = (): Locale => useContext(LocaleContext)
