export const withoutByteOrderMark = (text: string): string => text.replace(/^\uFEFF/, '')
