import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { openProject, type Project } from '../../review/project.ts'
import { readUserSettings } from '../user-settings.ts'

/** As DSH finds it: a blank variable is unset, and `~` is the home folder. */
const dshHome = (): string => resolve((process.env.DSH_HOME?.trim() || '~/.dsh').replace(/^~(?=$|[\\/])/, homedir))

const usersStateDir = (): string => readUserSettings('en').config.review.stateDir

/** By default the commands share their ledger with DSH, so either can judge what the other has reviewed. */
export const openProjectAt = (root: string, stateDir = usersStateDir()): Promise<Project> =>
  openProject(root, { stateDir, profile: join(dshHome(), 'plugins', 'dsh-gitkeel'), anywhere: true })
