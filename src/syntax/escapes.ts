// The backslashes that Bash removes, with a continued line's break. The group is what remains of a match.

/** In a heredoc's body, and between backquotes. */
export const ESCAPE = /\\(?:\n|([$`\\]))/g

/** Between double quotes, backquotes in there included. */
export const ESCAPE_IN_STRING = /\\(?:\n|([$`"\\]))/g
