import { internEntity } from '../entities.ts'
import { mergeEntities, mergeRelations } from '../merging.ts'
import { readRelations } from '../relations.ts'
import { chosenSettings, writeSettings } from '../settings.ts'
import type { Store } from '../store.ts'
import { publishImport } from './imports.ts'
import type { Staged } from './stage.ts'

/** Brings a staged import of files into sight. To be called inside a transaction. */
export function publishStaged(store: Store, importId: number, { settings, merges }: Staged): void {
  publishImport(store, importId)
  writeSettings(store, { ...settings, ...chosenSettings(store) })
  for (const { entity, into } of merges)
    mergeEntities(store, internEntity(store, entity), internEntity(store, into))
  // A relation of the same name may have been added by hand while the import was being written.
  for (const [kept, ...repeats] of Map.groupBy(readRelations(store), ({ name }) => name).values()) {
    if (kept) for (const repeat of repeats) mergeRelations(store, repeat, kept, false)
  }
}
