import envPaths from 'env-paths'

/** Where the platform has gitkeel keep the user's settings, data and logs. */
export const ownFolders = () => envPaths('gitkeel', { suffix: '' })
