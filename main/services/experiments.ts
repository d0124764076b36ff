import type { Handlers, Session } from './session.ts'

export const experiments = {} satisfies Handlers<Session>
