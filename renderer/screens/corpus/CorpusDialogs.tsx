import { useState } from 'react'
import { call } from '../../api/index.ts'
import { useCommands } from '../../commands/index.ts'
import { useNavigation, usePlace } from '../../navigation.tsx'
import { useToasts } from '../../widgets/index.ts'
import { ImportsDialog } from './browse/ImportsDialog.tsx'
import { LanguageDialog } from './browse/Language.tsx'
import { ExportDialog } from './export/ExportDialog.tsx'
import { ImportDialog } from './import/ImportDialog.tsx'
import { FindMentionsDialog } from '../entities/FindMentionsDialog.tsx'
import { NewRelationDialog } from './relations/NewRelationDialog.tsx'

/**
 * The corpus's dialogs, which any screen can open. Paths to import arrive through navigation, whether they were dropped
 * or chosen.
 */
export function CorpusDialogs() {
  const { go } = useNavigation()
  const toasts = useToasts()
  const [open, setOpen] = useState<'export' | 'relation' | 'mentions' | 'language' | 'imports' | null>(null)
  const close = () => setOpen(null)
  const { importPaths, ...corpus } = usePlace('corpus')

  async function choose(pick: 'files' | 'folder') {
    const paths = await call('dialog.open', { title: 'Import', pick })
    if (paths.length > 0) go({ ...corpus, importPaths: paths })
  }

  useCommands({
    'corpus.import': () => void choose('files').catch(toasts.error),
    'corpus.importFolder': () => void choose('folder').catch(toasts.error),
    'corpus.export': () => setOpen('export'),
    'corpus.search': () => go({ screen: 'corpus', tab: 'search' }),
    'corpus.documents': () => go({ screen: 'corpus', tab: 'documents' }),
    'corpus.imports': () => setOpen('imports'),
    'corpus.types': () => go({ screen: 'corpus', tab: 'types' }),
    'label.entities': () => go({ screen: 'label', queue: { kind: 'entities' } }),
    'corpus.relations': () => go({ screen: 'corpus', tab: 'relations' }),
    'corpus.entities': () => go({ screen: 'corpus', tab: 'entities' }),
    'corpus.extractor': () => go({ screen: 'corpus', tab: 'extractor' }),
    'corpus.language': () => setOpen('language'),
    'mentions.find': () => setOpen('mentions'),
    'relations.add': () => setOpen('relation'),
  })

  return (
    <>
      {importPaths && (
        <ImportDialog key={importPaths.join('\n')} paths={importPaths} onClose={() => go(corpus)} />
      )}
      {open === 'export' && <ExportDialog onClose={close} />}
      {open === 'language' && <LanguageDialog onClose={close} />}
      {open === 'imports' && <ImportsDialog onClose={close} />}
      {open === 'mentions' && <FindMentionsDialog onClose={close} />}
      {open === 'relation' && <NewRelationDialog onClose={close} />}
    </>
  )
}
