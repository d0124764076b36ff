import { CopyCheck, Merge, ScanText, Search } from 'lucide-react'
import { useState } from 'react'
import { plural } from '../../../shared/text.ts'
import { useApiAction, useApiQuery } from '../../api/index.ts'
import { useCommand } from '../../commands/index.ts'
import { Badge, Button, EmptyState, IconButton, Input } from '../../widgets/index.ts'
import { VirtualList } from '../corpus/browse/VirtualList.tsx'
import { useSettled } from '../corpus/useSettled.ts'
import { useOpenEntity } from '../graph/EntityLink.tsx'
import { Duplicates } from './Duplicates.tsx'
import { EntityPicker, MergeEntityDialog, type Named } from './EntityPicker.tsx'

const limit = 500
const duplicatesAtOnce = 200

interface EntitiesTabProps {
  /** False while an open document lies over it. */
  readonly active: boolean
  readonly onSearch: (name: string) => void
}

export function EntitiesTab({ active, onSearch }: EntitiesTabProps) {
  const [typed, setTyped] = useState('')
  const [merging, setMerging] = useState<Named | 'unchosen' | null>(null)
  const query = useSettled(typed)
  const entities = useApiQuery('entities.search', { query, limit }, { keepPrevious: true }).data
  const openEntity = useOpenEntity()
  const close = () => setMerging(null)
  useCommand('entities.merge', () => setMerging('unchosen'))
  const duplicates = useApiAction('duplicates.find')
  useCommand(
    'duplicates.find',
    () => duplicates.mutate({ limit: duplicatesAtOnce }),
    active && !duplicates.isPending,
  )

  if (duplicates.data && active) return <Duplicates found={duplicates.data} onClose={duplicates.reset} />
  return (
    <>
      <div className="corpus-toolbar browse-search row" role="search">
        <Input
          type="search"
          aria-label="Search entities"
          placeholder="Search entities"
          value={typed}
          onChange={setTyped}
        />
        <p className="grow muted small">
          {entities?.length === limit
            ? `The ${limit} most mentioned`
            : entities && plural(entities.length, 'entity', 'entities')}
        </p>
        <Button icon={CopyCheck} command="duplicates.find">
          {duplicates.isPending ? 'Looking…' : 'Find duplicates'}
        </Button>
      </div>
      {entities?.length === 0 ? (
        <EmptyState
          icon={ScanText}
          title={query ? 'No entity has this name' : 'No entities yet'}
          actions={
            <Button variant="primary" command="mentions.find">
              Find mentions…
            </Button>
          }
        >
          Find mentions with a term list, an expression or the tagger, or select words in a document.
        </EmptyState>
      ) : (
        <VirtualList key={query} label="Entities" items={entities ?? []} rowHeight={34}>
          {(entity) => (
            <>
              <button
                className="browse-row row"
                title="Open the entity’s page"
                onClick={() => openEntity(entity.id)}
              >
                <bdi className="truncate">{entity.name}</bdi>
                <span className="grow truncate muted small">{entity.externalId}</span>
                {entity.type && <Badge>{entity.type}</Badge>}
                <span className="browse-figure">{plural(entity.mentions, 'mention')}</span>
              </button>
              <IconButton icon={Search} label="Search for this name" onClick={() => onSearch(entity.name)} />
              <IconButton icon={Merge} label="Merge into another" onClick={() => setMerging(entity)} />
            </>
          )}
        </VirtualList>
      )}
      {merging === 'unchosen' ? (
        <EntityPicker title="Which entity do you want to merge?" onChoose={setMerging} onClose={close} />
      ) : (
        merging && <MergeEntityDialog entity={merging} onClose={close} />
      )}
    </>
  )
}
