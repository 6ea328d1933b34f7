// `gitkeel review` is a program of its own, so that the other commands never load the engine.
import { createReviewProgram } from './review/program.ts'
import { runProgram } from './run-program.ts'

runProgram(createReviewProgram())
