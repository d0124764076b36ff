import { nameItem, type ShareView } from '../../../shared/views/campaigns.ts'
import { useApiAction } from '../../api/index.ts'
import { useToasts } from '../../widgets/index.ts'

export function useRecall() {
  const toasts = useToasts()
  const { mutate } = useApiAction('shares.recall')
  const report = (share: ShareView) =>
    toasts.show(`The share’s ${nameItem(share)}s are back in your queues. Its file can still be merged.`)
  return (share: ShareView) => mutate({ id: share.id }, { onSuccess: () => report(share) })
}
