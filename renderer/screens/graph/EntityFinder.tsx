import { Command } from 'cmdk'
import { useState } from 'react'
import { plural } from '../../../shared/text.ts'
import type { FactFilter } from '../../../shared/views/graph.ts'
import { useApiQuery } from '../../api/index.ts'
import { Badge } from '../../widgets/index.ts'
import { Picker } from '../../widgets/Picker.tsx'
import type { Named } from './focus.ts'

interface EntityFinderProps {
  readonly title: string
  readonly filter: FactFilter
  readonly without?: number
  readonly onChoose: (entity: Named) => void
  readonly onClose: () => void
}

/** Chooses among the entities whose facts pass the filter. */
export function EntityFinder({ title, filter, without, onChoose, onClose }: EntityFinderProps) {
  const [query, setQuery] = useState('')
  const input = { filter, query, limit: 50 }
  const { data, isPlaceholderData, refetch } = useApiQuery('graph.findEntities', input, {
    keepPrevious: true,
  })
  const listOthers = (found = data) => found?.filter(({ id }) => id !== without) ?? []

  /** Enter may come before the answer to the last letters that were typed. */
  async function choose(rank: number) {
    const entity = listOthers(isPlaceholderData ? (await refetch()).data : data)[rank]
    if (entity) onChoose({ id: entity.id, name: entity.name })
  }

  return (
    <Picker title={title} placeholder={title} query={query} onQuery={setQuery} onClose={onClose}>
      {listOthers().map(({ name, type, facts }, rank) => (
        <Command.Item key={rank} value={String(rank)} onSelect={() => void choose(rank)}>
          <bdi className="truncate">{name}</bdi>
          {type && <Badge>{type}</Badge>}
          <span className="picker-detail">{plural(facts, 'fact')}</span>
        </Command.Item>
      ))}
    </Picker>
  )
}
