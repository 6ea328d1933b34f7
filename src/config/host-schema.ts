import z from '@deepseek-ai/schemastery'

/**
 * What DSH checks our settings against. It accepts anything and fills in nothing, because the host answers a value
 * that does not fit by dropping the whole section or refusing to start. `readSettings` does the checking.
 */
export const hostSchema = z.any().default({})
