import type { Handlers, Session } from './session.ts'

export const team = {} satisfies Handlers<Session>
