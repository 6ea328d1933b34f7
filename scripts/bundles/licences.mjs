import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'

const PACKAGE_FOLDER = /^[^\0].*[/\\]node_modules[/\\]((?:@[^/\\]+[/\\])?[^/\\]+)/

function noticeOf([folder, name]) {
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each))
  const { license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  return `${name}\n\n${file ? readFileSync(join(folder, file), 'utf8').trim() : license}\n`
}

/** Puts the licences of the packages that a bundle holds in a file beside it. */
export const licences = {
  name: 'licences',
  generateBundle({ entryFileNames, file = entryFileNames }, bundle) {
    const ids = Object.values(bundle).flatMap(({ moduleIds = [] }) => moduleIds)
    const packages = new Map(ids.map((id) => PACKAGE_FOLDER.exec(id)).filter(Boolean))
    if (packages.size === 0) return
    const source = [...packages].map(noticeOf).join('\n---\n\n')
    this.emitFile({ type: 'asset', fileName: `${basename(file)}.LICENSE.txt`, source })
  },
}
