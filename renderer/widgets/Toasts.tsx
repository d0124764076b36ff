/** Short messages in a corner of the window, which go away by themselves. */
import { Check, CircleAlert, X } from 'lucide-react'
import { Toast as Radix } from 'radix-ui'
import { createContext, useRef, useState, type ReactNode } from 'react'
import { isCancellation } from '../../shared/errors.ts'
import { useProvided } from '../context.ts'
import { toMessage } from '../toMessage.ts'
import './Toasts.css'

interface Toast {
  readonly id: number
  readonly message: string
  readonly tone: 'good' | 'bad'
  readonly action?: { readonly label: string; readonly run: () => void }
}

export interface Toasts {
  /** Says that something was done. It replaces the previous such message. */
  readonly show: (message: string, action?: Toast['action']) => void
  /** Says why something failed, unless the user cancelled it. */
  readonly error: (error: unknown) => void
}

const ToastContext = createContext<Toasts | null>(null)

export const useToasts = () => useProvided(ToastContext)

const milliseconds = { good: 4_000, bad: 15_000 }

/** Each toast announces itself by its role. Radix's own copy for screen readers would repeat it, so it goes here. */
const detached = document.createElement('div')

/** Users choose the keys of commands, so the toasts reserve none. */
const noHotkey: string[] = []

function ToastMessage({ toast, onClose }: { toast: Toast; onClose: () => void }) {
  const { message, tone, action } = toast
  const lastEscape = useRef<KeyboardEvent>(null)
  return (
    <Radix.Root
      asChild
      open
      duration={milliseconds[tone] * (action ? 2 : 1)}
      // Escape is meant for the screen or dialog. Preventing the event would keep the toast open, but hide the key
      // from them, so the request to close is ignored while that event is being dispatched.
      onEscapeKeyDown={(event) => (lastEscape.current = event)}
      onOpenChange={() => {
        if (!lastEscape.current?.eventPhase) onClose()
      }}
      // Radix would disable the pointer under a dialog, and the selection of an error's text.
      style={{ pointerEvents: 'auto', userSelect: undefined }}
    >
      <div className="toast" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
        {tone === 'bad' ? <CircleAlert /> : <Check />}
        <Radix.Description className="grow">{message}</Radix.Description>
        {action && (
          <button className="toast-action" onClick={action.run}>
            {action.label}
          </button>
        )}
        <button aria-label="Dismiss" className="row muted" onClick={onClose}>
          <X />
        </button>
      </div>
    </Radix.Root>
  )
}

export function ToastProvider({ children }: { children: ReactNode }) {
  const [shown, setShown] = useState<readonly Toast[]>([])
  const dismiss = (toast: Toast) => setShown((all) => all.filter((other) => other !== toast))

  const [toasts] = useState((): Toasts => {
    let nextId = 0
    function add(content: Omit<Toast, 'id'>) {
      const toast = { ...content, id: nextId++ }
      const stays = (other: Toast) => other.tone === 'bad' && other.message !== toast.message
      setShown((all) => [...all.filter(stays).slice(-2), toast])
    }
    return {
      show: (message, action) => add({ message, action, tone: 'good' }),
      error: (error) => {
        if (!isCancellation(error)) add({ message: toMessage(error), tone: 'bad' })
      },
    }
  })

  return (
    <ToastContext value={toasts}>
      {children}
      {/* Radix remembers that a removed toast had paused the timers, so each run of toasts gets a fresh provider. */}
      <div aria-live="polite">
        {shown.length > 0 && (
          <Radix.Provider announcerContainer={detached} swipeThreshold={Infinity}>
            {shown.map((toast) => (
              <ToastMessage key={toast.id} toast={toast} onClose={() => dismiss(toast)} />
            ))}
            <Radix.Viewport asChild hotkey={noHotkey} label="Messages">
              <div className="toasts" />
            </Radix.Viewport>
          </Radix.Provider>
        )}
      </div>
    </ToastContext>
  )
}
