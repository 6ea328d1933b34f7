import { useEffect } from 'react'

/** Calls `task` now, and again `pauseMs` after each call has ended, for as long as the view is mounted. */
export function useRepeated(task: () => Promise<unknown>, pauseMs: number): void {
  useEffect(() => {
    let mounted = true
    async function repeat(): Promise<void> {
      if (!mounted) return
      await task()
      setTimeout(repeat, pauseMs)
    }
    void repeat()
    return () => void (mounted = false)
  }, [task, pauseMs])
}
