// Bash removes a backslash and a newline before it reads anything else, even from the middle of `&&` or `$(`.
import { isDeepStrictEqual } from 'node:util'
import { expect, test } from 'vitest'
import { literalOf, parse, walk } from '../../src/ast.ts'
import { listByCore, listByTreeSitter } from './reference.ts'
import { HIDING_PLACES, SAMPLES } from './samples.ts'

/** The statements, words and expansions of a script. A continuation may only change how a word's text is divided. */
function meaningOf(source) {
  const script = parse(source)
  const meaning = script.errors.map(({ code }) => code)
  walk(script, (node) => {
    if (node.kind === 'word') meaning.push(...(literalOf(node) === '' ? [] : [literalOf(node)]))
    else if (!['text', 'escape', 'comment'].includes(node.kind)) meaning.push(node.kind, node.operator, node.descriptor)
    if (typeof node.name === 'string') meaning.push(node.name)
  })
  return meaning
}

/** Where a backslash is ordinary, or is itself escaped. */
function literalPlacesIn(source) {
  const places = new Set([...source.matchAll(/\\|[\ud800-\udbff]/g)].map(({ index }) => index + 1))
  walk(parse(source), ({ kind, start, end, quoted, closed }) => {
    const isQuotedBody = kind === 'heredoc' && quoted
    const last = isQuotedBody && closed ? `${source}\n`.indexOf('\n', end) + 1 : kind === 'comment' ? end + 1 : end
    if (!isQuotedBody && !['single-quoted', 'ansi-c-quoted', 'comment'].includes(kind)) return
    for (let at = isQuotedBody ? start : start + 1; at < last; at++) places.add(at)
  })
  return places
}

// Some quotes are opened only later, and a heredoc that outlives its substitution starts at the very next line break.
const comparable = HIDING_PLACES.filter((source) => !/'|<<E\)/.test(source))

test.for([...SAMPLES, ...comparable])('anywhere in %j', (source) => {
  const literal = literalPlacesIn(source)
  const continued = Array.from(source, (_, at) => at)
    .filter((at) => !literal.has(at))
    .map((at) => `${source.slice(0, at)}\\\n${source.slice(at)}`)
  const expected = JSON.stringify(meaningOf(source))
  const misread = continued.filter((text) => JSON.stringify(meaningOf(text)) !== expected)
  const unlikeTreeSitter = continued.filter((text) => !isDeepStrictEqual(listByCore(text), listByTreeSitter(text)))
  const around = (text) => text.slice(Math.max(0, text.indexOf('\\\n') - 8), text.indexOf('\\\n') + 8)
  expect(JSON.stringify([misread.map(around), unlikeTreeSitter.map(around)])).toBe('[[],[]]')
})
