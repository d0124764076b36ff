import { Store } from '../../store/store.ts'
import { measureAgreement } from '../team/agreement.ts'
import { handOut } from '../team/hand-out.ts'
import { mergeShare } from '../team/merge.ts'

export const teamTasks = {
  handOut,
  mergeShare,
  measureAgreement({ project, annotators }: { project: string; annotators?: readonly string[] }) {
    using store = new Store(project).freeze()
    return measureAgreement(store, annotators)
  },
}
