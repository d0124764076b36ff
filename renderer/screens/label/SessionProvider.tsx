import { createContext, useState, useSyncExternalStore, type ReactNode } from 'react'
import { call } from '../../api/index.ts'
import { useProvided } from '../../context.ts'
import { createSession, type Session } from './session.ts'

const SessionContext = createContext<Session | null>(null)

/** The session lasts as long as the project is open, so a look at another screen keeps the user's place. */
export function SessionProvider({ children }: { children: ReactNode }) {
  const [session] = useState(() => createSession(call))
  return <SessionContext value={session}>{children}</SessionContext>
}

export const useSession = () => useProvided(SessionContext)

export function useSessionState() {
  const { subscribe, state } = useSession()
  return useSyncExternalStore(subscribe, state)
}
