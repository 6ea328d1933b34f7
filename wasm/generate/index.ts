// Run after `tree-sitter generate`: writes everything that is derived from the grammar's tables.
import { readFileSync, writeFileSync } from 'node:fs'
import { packTables } from './pack-tables.ts'
import { readParser } from './read-parser.ts'
import { symbolsOf } from './symbols.ts'
import { lexiconHeader } from './write-lexicon.ts'
import { kindsModule, tablesHeader } from './write-tables.ts'

const inProject = (path: string): URL => new URL(`../../${path}`, import.meta.url)

const parser = readParser(readFileSync(inProject('grammar/src/parser.c'), 'utf8'))
const symbols = symbolsOf(parser)
const tables = packTables(parser, (symbol) => symbols.kindOf(symbol) !== 0)

writeFileSync(inProject('grammar/src/lexicon.h'), lexiconHeader(parser, symbols))
writeFileSync(inProject('grammar/src/tables.h'), tablesHeader(parser, tables, symbols))
writeFileSync(inProject('src/syntax/kinds.generated.ts'), kindsModule(symbols))
