// The web app supplies this module at run time, as it does React.
declare module '@deepseek-ai/dsh-client-ui-primitives' {
  import type { ReactNode } from 'react'

  export function RiskConfirmation(props: {
    open: boolean
    title: string
    description: string
    acknowledgeLabel: string
    cancelLabel: string
    closeLabel: string
    confirmLabel: string
    acknowledged: boolean
    onAcknowledgedChange(acknowledged: boolean): void
    onCancel(): void
    onConfirm(): void
  }): ReactNode
}
