import { baseName } from '../../analysis/path.ts'
import { isSecretFile } from '../../secrets/files.ts'
import { parentsOf } from '../paths.ts'
import type { Repository } from '../workspace.ts'

const namesIn = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/))

/** Folders that only tools write to. */
const TOOL_FOLDERS = namesIn(`node_modules bower_components __pycache__ .venv .tox .nox .eggs .cache
  .next .nuxt .output .svelte-kit .astro .angular .turbo .nx .vite .expo .docusaurus .gradle .dart_tool .terraform
  .serverless .wrangler .vercel .netlify .pnpm-store .npm .build .stack-work .zig-cache zig-out dist-newstyle .hypothesis
  .nyc_output .ipynb_checkpoints .tmp .temp DerivedData Caches CMakeFiles htmlcov storybook-static playwright-report`)

/** The usual names of build output, which a project might also give to source that it tracks. */
const OUTPUT_FOLDERS = namesIn('dist build _build out target coverage test-results venv tmp temp Temp _site')

/** These say so only once the project ignores them. */
const IGNORED_FOLDERS =
  namesIn(`bin obj lib libs esm cjs es gen generated output outputs public site pkg vendor deps Pods
  env cache caches log logs reports artifacts release Release debug Debug .yarn .bundle .husky .vs`)

const TOOL_FOLDER = /^\..*cache$|\.(egg-info|dSYM)$|^(cmake-build|bazel)-|^tmp\.\w+$/
const OUTPUT_FOLDER = /^(dist|build|out|te?mp)[-_.]|[-_.](dist|build|out|te?mp|cache|output)$/

const TOOL_FILE =
  /^(\.DS_Store|Thumbs\.db|\.coverage|\.\w+cache|nohup\.out|a\.out|coverage\.(out|xml))$|\.(py[co]|o|class|log|tmp|pid|tsbuildinfo|bak|orig|rej|sw[op])$|~$/
const LOCK_FILE =
  /^(package-lock\.json|pnpm-lock\.yaml|go\.sum|bun\.lockb?|(Cargo|Gemfile|Pipfile|Podfile|composer|poetry|uv|yarn)\.lock)$|\.tsbuildinfo$/
const IGNORED_FILE =
  /\.(a|so|dylib|dll|exe|obj|d|map|jar|wasm|whl|tgz|out|test|lock|min\.\w+|d\.ts)$|[.-](gen|generated|lock)\./

/** Whether a folder of this name is a tool's own, wherever it stands. */
export const isToolFolder = (name: string): boolean => TOOL_FOLDERS.has(name) || TOOL_FOLDER.test(name)

/** The backup of a `.env` may be all that is left of it. */
export const isToolFile = (name: string): boolean => TOOL_FILE.test(name) && !isSecretFile(name)

/** Whether a tool wrote the edits in a tracked file, and would write them again: a lock file, or committed output. */
export function isGenerated(path: string): boolean {
  const names = path.split('/')
  return LOCK_FILE.test(names.pop()!) || names.some((name) => name === 'dist' || name === '__pycache__')
}

export const isOutputFolder = (name: string): boolean => OUTPUT_FOLDERS.has(name) || OUTPUT_FOLDER.test(name)

/**
 * Whether a file or folder that git does not track is build output, a cache or temporary, going by its name and those
 * of the folders around it. The path is from the root of the work tree, and that of a folder ends in `/`.
 */
export function isDisposable(path: string, isIgnored: boolean, repository: Repository): boolean {
  const name = baseName(path)
  if (isToolFile(name) || LOCK_FILE.test(name) || (isIgnored && IGNORED_FILE.test(name))) return true
  return [...parentsOf(path), ...(name === '' ? [path] : [])].some((folder) => {
    const own = baseName(folder.slice(0, -1))
    if (isToolFolder(own)) return true
    if (isIgnored && (isOutputFolder(own) || IGNORED_FOLDERS.has(own))) {
      return repository.ignored().includes(folder) || !repository.tracks(folder)
    }
    return OUTPUT_FOLDERS.has(own) && !/(^|\/)src\//.test(folder) && !repository.tracks(folder)
  })
}
