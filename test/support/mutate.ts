import fc from 'fast-check'

// oxfmt-ignore
const FRAGMENTS = [
  ' ', '\n', ';', '&', '|', '(', ')', '{', '}', '[', ']', '<', '>', '"', "'", '`', '$', '\\', '#', '=', '!', '2', 'x',
  '\\\n', '$(', '${', '$((', '((', '))', '[[ ', ' ]]', ';;', '&&', '<<E ', '\nE\n', '<(', '@(', 'a=', '{ ', ' }', '\r',
  ' if ', ' then ', ' fi ', ' do ', ' done ', ' in ', ' case ', ' esac ', ' time ', ' function ',
]

/** One of `scripts` after up to three edits, each of which deletes a few characters, inserts a fragment, or both. */
export function mutated(scripts: readonly string[]): fc.Arbitrary<string> {
  const edit = fc.record({
    at: fc.noBias(fc.nat(1 << 20)),
    deleted: fc.constantFrom(0, 0, 0, 1, 1, 2, 5),
    inserted: fc.oneof(
      { weight: 1, arbitrary: fc.constant('') },
      { weight: 3, arbitrary: fc.noBias(fc.constantFrom(...FRAGMENTS)) },
    ),
  })
  return fc
    .tuple(fc.noBias(fc.constantFrom(...scripts)), fc.array(edit, { minLength: 1, maxLength: 3 }))
    .map(([script, edits]) =>
      edits.reduce((text, { at, deleted, inserted }) => {
        const index = at % (text.length + 1)
        return text.slice(0, index) + inserted + text.slice(index + deleted)
      }, script),
    )
}
