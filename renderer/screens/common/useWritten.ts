import { call } from '../../api/index.ts'
import { useToasts } from '../../widgets/index.ts'
import { fileName } from '../corpus/paths.ts'

/** Says what was written where, with the way to find it. */
export function useWritten() {
  const toasts = useToasts()
  return (what: string, path: string) =>
    toasts.show(`Wrote ${what} to ${fileName(path)}`, {
      label: 'Show in folder',
      run: () => void call('shell.reveal', { path }).catch(toasts.error),
    })
}
