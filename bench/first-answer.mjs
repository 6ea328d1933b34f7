// Prints the milliseconds from importing the parser named on the command line to its first tree.
const began = performance.now()
const { parse } = await import(process.argv[2])
parse('git commit -m "fix: it" && git push')
const elapsed = performance.now() - began
console.log(elapsed)
