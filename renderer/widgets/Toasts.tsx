import { Check, CircleAlert, X } from 'lucide-react'
import { createContext, useState, type ReactNode } from 'react'
import { RelataError } from '../../shared/errors.ts'
import { useProvided } from '../context.ts'
import { messageOf } from '../messageOf.ts'
import './Toasts.css'

interface Toast {
  readonly message: string
  readonly tone: 'good' | 'bad'
  readonly action?: { readonly label: string; readonly run: () => void }
}

export interface Toasts {
  /** Says that something was done. It takes the place of the last such message. */
  readonly show: (message: string, action?: Toast['action']) => void
  /** Says why something failed, unless the user cancelled it. */
  readonly error: (error: unknown) => void
}

const ToastContext = createContext<Toasts | null>(null)

export const useToasts = () => useProvided(ToastContext)

const milliseconds = { good: 4_000, bad: 15_000 }

export function ToastProvider({ children }: { children: ReactNode }) {
  const [shown, setShown] = useState<readonly Toast[]>([])
  const dismiss = (toast: Toast) => setShown((all) => all.filter((other) => other !== toast))

  const [toasts] = useState((): Toasts => {
    function add(toast: Toast) {
      const stays = (other: Toast) => other.tone === 'bad' && other.message !== toast.message
      setShown((all) => [...all.filter(stays).slice(-2), toast])
      setTimeout(() => dismiss(toast), milliseconds[toast.tone] * (toast.action ? 2 : 1))
    }
    return {
      show: (message, action) => add({ message, action, tone: 'good' }),
      error: (error) => {
        if (!(error instanceof RelataError && error.code === 'cancelled'))
          add({ message: messageOf(error), tone: 'bad' })
      },
    }
  })

  return (
    <ToastContext value={toasts}>
      {children}
      <div className="toasts" aria-live="polite">
        {shown.map((toast) => (
          <div
            key={toast.message}
            className="toast"
            data-tone={toast.tone}
            role={toast.tone === 'bad' ? 'alert' : 'status'}
          >
            {toast.tone === 'bad' ? <CircleAlert /> : <Check />}
            <span className="grow">{toast.message}</span>
            {toast.action && (
              <button className="toast-action" onClick={toast.action.run}>
                {toast.action.label}
              </button>
            )}
            <button aria-label="Dismiss" className="row muted" onClick={() => dismiss(toast)}>
              <X />
            </button>
          </div>
        ))}
      </div>
    </ToastContext>
  )
}
