import type { Handlers, Session } from './session.ts'

export const comparison = {} satisfies Handlers<Session>
