import { Download, FolderOpen, Library, ScanText, Upload } from 'lucide-react'
import { useState } from 'react'
import type { CorpusSummary, SentenceFilter } from '../../../shared/views/corpus.ts'
import { useApiQuery } from '../../api/index.ts'
import { useNavigation, usePlace, type PlaceOf } from '../../navigation.tsx'
import { Button, EmptyState, ScreenHeader, Tabs } from '../../widgets/index.ts'
import { Analysis } from './browse/Analysis.tsx'
import { DocumentsTab } from './browse/DocumentsTab.tsx'
import { SearchTab } from './browse/SearchTab.tsx'
import { DocumentScreen } from './document/DocumentScreen.tsx'
import { EntitiesTab } from '../entities/EntitiesTab.tsx'
import { TypesTab } from '../entities/types/TypesTab.tsx'
import { ExtractorTab } from '../entities/extractor/ExtractorTab.tsx'
import { RelationsTab } from './relations/RelationsTab.tsx'
import './corpus.css'

type Tab = NonNullable<PlaceOf<'corpus'>['tab']>

const tabs: readonly { value: Tab; label: string }[] = [
  { value: 'documents', label: 'Documents' },
  { value: 'search', label: 'Search' },
  { value: 'types', label: 'Types' },
  { value: 'relations', label: 'Relations' },
  { value: 'entities', label: 'Entities' },
  { value: 'extractor', label: 'Extractor' },
]

function NoText() {
  return (
    <EmptyState
      icon={Library}
      title="Bring your text"
      actions={
        <>
          <Button variant="primary" icon={Download} command="corpus.import">
            Import files…
          </Button>
          <Button icon={FolderOpen} command="corpus.importFolder">
            Import a folder…
          </Button>
        </>
      }
    >
      Drop files or a folder on this window: PDFs, Word files, plain text, web pages, a spreadsheet, or a
      project from another annotation tool.
    </EmptyState>
  )
}

interface TabContentProps {
  readonly tab: Tab
  readonly summary: CorpusSummary
  /** An open document lies over it. */
  readonly covered: boolean
}

function TabContent({ tab, summary, covered }: TabContentProps) {
  const { go } = useNavigation()
  const [filter, setFilter] = useState<SentenceFilter>({})

  function searchFor(name: string) {
    setFilter({ query: `"${name.replace(/["“”]/g, ' ')}"` })
    go({ screen: 'corpus', tab: 'search' })
  }

  if (tab === 'types') return <TypesTab />
  if (tab === 'relations') return <RelationsTab summary={summary} />
  if (tab === 'extractor') return <ExtractorTab />
  if (summary.documents === 0) return <NoText />
  if (tab === 'documents') return <DocumentsTab summary={summary} active={!covered} />
  if (tab === 'entities') return <EntitiesTab active={!covered} onSearch={searchFor} />
  return <SearchTab summary={summary} filter={filter} onFilter={setFilter} active={!covered} />
}

export function CorpusScreen() {
  const { tab = 'documents', documentId, position, sentenceId } = usePlace('corpus')
  const { go } = useNavigation()
  const summary = useApiQuery('corpus.summary', {}).data
  const covered = documentId !== undefined
  return (
    <div className="screen">
      <ScreenHeader
        title="Corpus"
        actions={
          <>
            <Button variant="ghost" icon={ScanText} command="mentions.find" disabled={!summary?.sentences}>
              Find mentions
            </Button>
            <Button variant="ghost" icon={Upload} command="corpus.export" keyless>
              Export
            </Button>
            <Button icon={Download} command="corpus.import" keyless>
              Import
            </Button>
          </>
        }
      >
        <Tabs
          label="Corpus"
          value={tab}
          tabs={tabs}
          onChange={(chosen) => go({ screen: 'corpus', tab: chosen })}
        />
      </ScreenHeader>
      {summary && (
        <>
          <Analysis meanwhile="You can label meanwhile." />
          <div className="corpus-layers">
            {/* The list stays mounted, so that closing a document returns to the same place in it. */}
            <div className="screen" inert={covered}>
              <TabContent tab={tab} summary={summary} covered={covered} />
            </div>
            {covered && (
              <DocumentScreen
                key={[documentId, position, sentenceId].join()}
                {...{ documentId, position, sentenceId }}
                onClose={() => go({ screen: 'corpus', tab })}
              />
            )}
          </div>
        </>
      )}
    </div>
  )
}
