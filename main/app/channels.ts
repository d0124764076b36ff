/** The page asks on one channel and is told on the other. */
export const channels = { call: 'relata:call', event: 'relata:event' } as const
