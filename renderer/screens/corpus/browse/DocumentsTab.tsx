import { ArrowDownWideNarrow, ArrowUpNarrowWide, History, SearchX, Trash2 } from 'lucide-react'
import { useState } from 'react'
import { plural } from '../../../../shared/text.ts'
import type { CorpusSummary } from '../../../../shared/views/corpus.ts'
import { documentOrder, type DocumentOrder, type DocumentQuery } from '../../../../shared/views/documents.ts'
import { call, useApiQuery } from '../../../api/index.ts'
import { useCommand } from '../../../commands/index.ts'
import { Button, EmptyState, IconButton, Input, Select } from '../../../widgets/index.ts'
import { Counts } from '../Counts.tsx'
import { useSettled } from '../useSettled.ts'
import { DocumentRow } from './DocumentRow.tsx'
import { FieldFilters } from './FieldFilters.tsx'
import { LanguageButton, LanguageNotice } from './Language.tsx'
import { RemovalDialog } from './RemovalDialog.tsx'
import { usePages } from './usePages.ts'
import { VirtualList } from './VirtualList.tsx'

const orderNames: Readonly<Record<DocumentOrder, string>> = {
  added: 'As imported',
  name: 'By name',
  sentences: 'By length',
  labelled: 'By pairs labelled',
  checked: 'By sentences checked',
}

const ofField = 'field:'

function Order({ filter, onFilter }: { filter: DocumentQuery; onFilter: (filter: DocumentQuery) => void }) {
  const fields = useApiQuery('corpus.fields', {}).data ?? []
  const { sort = 'added', descending = false } = filter
  function choose(value: string) {
    const order = documentOrder.safeParse(value).data
    const isCount = order !== undefined && order !== 'added' && order !== 'name'
    onFilter({ ...filter, sort: order ?? { field: value.slice(ofField.length) }, descending: isCount })
  }
  return (
    <>
      <Select
        aria-label="Order"
        value={typeof sort === 'string' ? sort : ofField + sort.field}
        options={[
          ...Object.entries(orderNames).map(([value, label]) => ({ value, label })),
          ...fields.map(({ name }) => ({ value: ofField + name, label: `By “${name}”` })),
        ]}
        onChange={choose}
      />
      <IconButton
        icon={descending ? ArrowDownWideNarrow : ArrowUpNarrowWide}
        label="Turn the order round"
        onClick={() => onFilter({ ...filter, descending: !descending })}
      />
    </>
  )
}

export function DocumentsTab({ summary, active }: { summary: CorpusSummary; active: boolean }) {
  const [filter, setFilter] = useState<DocumentQuery>({})
  const settled = useSettled(filter)
  const { items, hasMore, readMore } = usePages(['corpus.documents', settled], (page) =>
    call('corpus.documents', { filter: settled, ...page }),
  )
  const [ticked, setTicked] = useState<ReadonlySet<number>>(new Set())
  const [removing, setRemoving] = useState<number[]>()
  // A document that a search has hidden is not removed unseen.
  const listedIds = items?.map(({ id }) => id) ?? []
  const chosenIds = listedIds.filter((id) => ticked.has(id))
  const isNarrowed = Boolean(settled.query?.trim()) || Boolean(settled.fields?.length)
  useCommand('corpus.removeDocuments', () => setRemoving(chosenIds), active && chosenIds.length > 0)
  useCommand('corpus.clearSearch', () => setFilter({ ...filter, query: '', fields: [] }), active)

  const listed = isNarrowed
    ? `${hasMore ? 'More than ' : ''}${plural(listedIds.length, 'document')}`
    : plural(summary.documents, 'document')
  return (
    <>
      <div className="corpus-toolbar browse-counts row">
        {/* The summary's facts leave out those of labels, so they are counted on their own screens. */}
        <Counts stats={{ ...summary, facts: 0 }} />
        <span className="row">
          <Button variant="ghost" icon={History} command="corpus.imports">
            Imports
          </Button>
          <LanguageButton />
        </span>
      </div>
      {summary.mentions === 0 && <LanguageNotice />}
      <div className="corpus-toolbar browse-search row" role="search">
        <Input
          type="search"
          aria-label="Search the documents"
          placeholder="Search names, fields and text"
          value={filter.query ?? ''}
          onChange={(query) => setFilter({ ...filter, query })}
        />
        <Order filter={filter} onFilter={setFilter} />
        <FieldFilters filters={filter.fields} onChange={(fields) => setFilter({ ...filter, fields })} />
        <Button
          icon={Trash2}
          command="corpus.removeDocuments"
          disabled={chosenIds.length === 0}
          title="Tick the documents to remove"
        >
          Remove…
        </Button>
      </div>
      {items?.length === 0 && (
        <EmptyState
          icon={SearchX}
          title="No document matches"
          actions={<Button command="corpus.clearSearch">Clear the search</Button>}
        >
          Every word must occur in one sentence, or in the name and fields. End a word with * to match any
          ending.
        </EmptyState>
      )}
      {items && items.length > 0 && (
        <>
          <div className="browse-heading row small muted">
            <input
              type="checkbox"
              aria-label="Choose all that are listed"
              checked={chosenIds.length === listedIds.length}
              onChange={({ target }) => setTicked(new Set(target.checked ? listedIds : []))}
            />
            <span className="grow" aria-live="polite">
              {listed}
              {chosenIds.length > 0 && `, ${chosenIds.length.toLocaleString('en')} chosen`}
            </span>
            <span className="browse-figure">Sentences checked</span>
            <span className="browse-figure">Pairs labelled</span>
          </div>
          <VirtualList
            key={JSON.stringify(settled)}
            label="Documents"
            items={items}
            rowHeight={54}
            readMore={readMore}
          >
            {(document) => (
              <DocumentRow
                document={document}
                isChosen={ticked.has(document.id)}
                onToggle={() => setTicked(ticked.symmetricDifference(new Set([document.id])))}
              />
            )}
          </VirtualList>
        </>
      )}
      {removing && (
        <RemovalDialog
          target={{ documentIds: removing }}
          onClose={() => setRemoving(undefined)}
          onRemoved={() => setTicked(new Set())}
        />
      )}
    </>
  )
}
