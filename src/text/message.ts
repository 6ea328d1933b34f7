export type Locale = 'en' | 'zh'

/** Text for a person or a model. Both languages are required, so a missing translation fails the build. */
export type Message = Readonly<Record<Locale, string>>
