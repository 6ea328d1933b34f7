import { Failure, messageOf } from './failure.ts'
import type { Message } from './message.ts'

const CAUSES: Readonly<Record<string, Message>> = {
  ENOENT: { en: 'no such file or folder', zh: '文件或目录不存在' },
  EACCES: { en: 'permission denied', zh: '没有权限' },
  EISDIR: { en: 'it is a folder', zh: '这是一个目录' },
  ENOTDIR: { en: 'part of the path is not a folder', zh: '路径中有一段不是目录' },
  ENOSPC: { en: 'the disk is full', zh: '磁盘已满' },
  EDQUOT: { en: 'the disk quota is used up', zh: '磁盘配额已用完' },
  EROFS: { en: 'the file system is read-only', zh: '文件系统为只读' },
  ERR_ENCODING_INVALID_ENCODED_DATA: { en: 'it is not UTF-8 text', zh: '不是 UTF-8 文本' },
}

/** Why reading or writing a file failed, as a clause with no full stop. */
export const causeOf = (error: unknown): Message => CAUSES[(error as { code?: string }).code ?? ''] ?? messageOf(error)

export function cannotRead(path: string, error: unknown): Failure {
  const cause = causeOf(error)
  return new Failure({ en: `Cannot read ${path}: ${cause.en}.`, zh: `无法读取 ${path}：${cause.zh}。` })
}

export function cannotWrite(path: string, error: unknown): Failure {
  const cause = causeOf(error)
  return new Failure({ en: `Cannot write ${path}: ${cause.en}.`, zh: `无法写入 ${path}：${cause.zh}。` })
}
