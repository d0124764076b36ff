import { use, type Context } from 'react'

/** The value of a context whose provider is always above. */
export function useProvided<T>(context: Context<T | null>): T {
  const value = use(context)
  if (value === null) throw new Error('A hook was used outside its provider.')
  return value
}
