import { SearchX } from 'lucide-react'
import { useEffect, useRef } from 'react'
import { plural } from '../../../../shared/text.ts'
import type { CorpusSummary, SentenceFilter, SentenceView } from '../../../../shared/views/corpus.ts'
import { call } from '../../../api/index.ts'
import { useCommand } from '../../../commands/index.ts'
import { useNavigation, usePlace } from '../../../navigation.tsx'
import { Badge, Button, EmptyState, Input, SpannedText } from '../../../widgets/index.ts'
import { ArcReading } from '../ArcReading.tsx'
import { SealedBadge } from '../SealedBadge.tsx'
import { useSettled } from '../useSettled.ts'
import { FieldFilters } from './FieldFilters.tsx'
import { Filters } from './Filters.tsx'
import { usePages } from './usePages.ts'
import { VirtualList } from './VirtualList.tsx'

const arcsShown = 3
/** The characters that a result shows of a long sentence, around its matches and its pairs. */
const room = 400

function Result({ sentence }: { sentence: SentenceView }) {
  const { documentId, documentName, page, position, text, matches, split } = sentence
  const { go } = useNavigation()
  const arcs = sentence.arcs.filter(({ relation }) => relation !== null)
  const ends = new Set(
    (arcs.length > 0 ? arcs : sentence.arcs)
      .slice(0, arcsShown)
      .flatMap(({ first, second }) => [first.mentionId, second.mentionId]),
  )
  const related = sentence.mentions.flatMap(({ id, spans }) => (ends.has(id) ? spans : []))
  return (
    <button
      className="browse-row browse-result"
      onClick={() => go({ screen: 'corpus', tab: 'search', documentId, position })}
    >
      <SpannedText text={text} highlights={matches} anchors={[...matches, ...related]} room={room} />
      <span className="row small muted">
        <bdi className="truncate">{page === undefined ? documentName : `${documentName}, p. ${page}`}</bdi>
        {split === 'dev' && <Badge>Development</Badge>}
        {split === 'test' && <Badge>Test</Badge>}
        {sentence.isSealed && <SealedBadge />}
        {arcs.slice(0, arcsShown).map((arc, index) => (
          <span key={index} className="truncate">
            <ArcReading arc={arc} />
          </span>
        ))}
        {arcs.length > arcsShown && <span>+{arcs.length - arcsShown}</span>}
      </span>
    </button>
  )
}

interface SearchTabProps {
  readonly summary: CorpusSummary
  readonly filter: SentenceFilter
  readonly onFilter: (filter: SentenceFilter) => void
  readonly active: boolean
}

export function SearchTab({ summary, filter, onFilter, active }: SearchTabProps) {
  const { go } = useNavigation()
  const place = usePlace('corpus')
  const field = useRef<HTMLInputElement>(null)
  const settled = useSettled(filter)
  const { items, hasMore, readMore } = usePages(['corpus.search', settled], (page) =>
    call('corpus.search', { filter: settled, ...page }),
  )
  const query = filter.query?.trim() ?? ''
  const canLabel = (query !== '' || Boolean(filter.fields?.length)) && Boolean(items?.length)
  useCommand(
    'corpus.labelFound',
    () => go({ screen: 'label', queue: { kind: 'search', query, fields: filter.fields } }),
    active && canLabel,
  )
  useCommand('corpus.clearSearch', () => onFilter({}), active)
  useEffect(() => {
    // Somebody who moves through the tabs with the arrow keys keeps the focus there.
    if (active && !document.activeElement?.matches('[role=tab]:focus-visible')) field.current?.focus()
  }, [place, active])

  return (
    <>
      <div className="corpus-toolbar browse-search row" role="search">
        <Input
          ref={field}
          type="search"
          aria-label="Search"
          placeholder='Search for words, "a phrase" or a stem*'
          value={filter.query ?? ''}
          onChange={(typed) => onFilter({ ...filter, query: typed })}
        />
        <Filters filter={filter} annotators={summary.annotators} onFilter={onFilter} />
        <FieldFilters filters={filter.fields} onChange={(fields) => onFilter({ ...filter, fields })} />
        <Button
          command="corpus.labelFound"
          keyless
          disabled={!canLabel}
          title="Label the waiting pairs in sentences with these words and fields"
        >
          Label these
        </Button>
      </div>
      {items?.length === 0 ? (
        <EmptyState
          icon={SearchX}
          title="No sentence matches"
          actions={<Button command="corpus.clearSearch">Clear the search</Button>}
        >
          Every word must occur in the sentence. Try fewer words or filters, or end a word with * to match any
          ending.
        </EmptyState>
      ) : (
        items && (
          <>
            <p className="browse-found muted small" role="status">
              {hasMore && 'More than '}
              {plural(items.length, 'sentence')}
            </p>
            <VirtualList
              key={JSON.stringify(settled)}
              label="Sentences"
              items={items}
              rowHeight={62}
              readMore={readMore}
            >
              {(sentence) => <Result sentence={sentence} />}
            </VirtualList>
          </>
        )
      )}
    </>
  )
}
