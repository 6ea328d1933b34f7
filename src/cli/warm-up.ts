/** Everyday commands, which decide what a code cache holds. They are only judged, never run. */
export const WARM_UP_COMMANDS = [
  'cd src && ls -l "$HOME" 2>&1 | head -n 5; for f in *.ts; do if [ -f "$f" ]; then wc -l $f >/dev/null; fi; done',
  `git status && git add -A && git commit -m "$(cat <<'EOF'\nfix(a): b\n\nc\nEOF\n)" || echo 'failed'`,
  'B=main; git commit -am "Wip."; git push -f origin "${B}"; gh pr create --title a',
]
