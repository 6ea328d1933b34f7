export * from '../text/file-errors.ts'
