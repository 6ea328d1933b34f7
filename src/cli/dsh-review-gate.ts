#!/usr/bin/env node
// This file always runs. A test for being the main module would fail behind a bin link, and exit 0 in silence.
import { runGate } from './gate/command.ts'

process.exitCode = await runGate(process.argv.slice(2))
