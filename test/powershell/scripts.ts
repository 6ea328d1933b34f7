import fc from 'fast-check'

const one = fc.constantFrom
const fill = (form: string, ...holes: fc.Arbitrary<string>[]) =>
  fc.tuple(...holes).map((parts) => form.replace(/§(\d)/g, (_, nth) => parts[nth]!))

const text = one("'a'", "'b c'", "''", "'-f'", `'say "d e"'`, '"$s!"', '"x`"y"', '"$l"', '$s', '$t', '$l[0]', '$h.k')
const bare = one('a', '-f', '--x=$s', '$s/b', 'a"b c"', "--m='d e'", '+1', '007', '@l', '$l', '-n:1', '$null', '$n')

const { script } = fc.letrec<Record<string, string>>((tie) => ({
  string: fc.oneof(
    { maxDepth: 2 },
    text,
    fill('([string]§0 + §1)', tie('string'), tie('string')),
    fill('"<$(§0)>"', one('$s', '$l', '$n + 1', '$l -join "/"')),
    fill("('{1}.{0}' -f §0, §1)", tie('string'), tie('string')),
    fill('([string]§0).§1', tie('string'), one('Trim()', 'ToUpper()', "Replace('a', 'z')")),
    fill('$(if (§0) { §1 } else { §2 })', tie('condition'), tie('string'), tie('string')),
  ),
  condition: fc.oneof(
    one('$true', '$s', '-not $t', '$n -lt 2', '$l.Count -gt 2', "$l -contains 'a'"),
    fill('§0 §1 §2', text, one('-eq', '-cne'), text),
  ),
  call: fc
    .array(fc.oneof(bare, tie('string')), { minLength: 1, maxLength: 4 })
    .map((words) => `a a ${words.join(' ')}`),
  statement: fc.oneof(
    { maxDepth: 2 },
    fill('§0 §1', one('git', '& git', "& 'git'"), tie('call')),
    fill('§0 §1', one('$s =', '$t =', '$s +=', '$l +=', '$h.k =', '$env:MARK = "m" +'), tie('string')),
    fill('§0 | git a -F -', tie('string')),
    fill('git §0 | Out-Null; $n++', tie('call')),
    fill('if (§0) { §1 } else { §2 }', tie('condition'), tie('body'), tie('body')),
    fill('foreach ($t in §0, §1) { §2 }', tie('string'), tie('string'), tie('body')),
    fill('1, 2 | ForEach-Object { $t = "$_"; §0 }', tie('body')),
    fill('& { param($t) §0 } §1', tie('body'), one("'p'", '-t q')),
    fill('Push-Location $root/app; §0; Pop-Location', tie('body')),
    fill(
      "Invoke-Expression '§0'",
      tie('body').map((body) => body.replaceAll("'", "''")),
    ),
  ),
  body: fc.array(tie('statement'), { minLength: 1, maxLength: 2 }).map((all) => all.join('; ')),
  script: fill(
    "$root = \"$PWD\"; $s = 'a'; $t = ''; $n = 1; $l = 'a', 'b c'; $h = @{ k = 'v' }\n§0\n§1\ngit a a $s $t $l",
    tie('body'),
    tie('body'),
  ),
}))

/** Random scripts that are safe to run with a stand-in for git, and that leave nothing unknown. */
export const generatedScripts = script!
