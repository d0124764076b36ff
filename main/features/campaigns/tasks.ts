import { Store } from '../../store/store.ts'
import { measureAgreement } from './agreement.ts'
import { handOut } from './hand-out.ts'
import { mergeShare } from './merge.ts'
import { writePairTable, writeSpanTable } from './tables.ts'

export const campaignsTasks = {
  handOut,
  mergeShare,
  measureAgreement({ project, annotators }: { project: string; annotators?: readonly string[] }) {
    using store = new Store(project).freeze()
    return measureAgreement(store, annotators)
  },
  async writeAnnotatorTable({
    project,
    path,
    items,
    annotators,
  }: {
    project: string
    path: string
    items: 'pairs' | 'spans'
    annotators?: readonly string[]
  }) {
    using store = new Store(project).freeze()
    return await (items === 'pairs' ? writePairTable : writeSpanTable)(store, path, annotators)
  },
}
