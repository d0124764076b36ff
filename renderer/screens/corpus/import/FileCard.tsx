import { ChevronRight } from 'lucide-react'
import { useState } from 'react'
import { plural } from '../../../../shared/text.ts'
import type { FilePreview, FormatInfo } from '../../../../shared/views/corpus.ts'
import { Badge } from '../../../widgets/index.ts'
import { describeCounts } from '../Counts.tsx'
import { fileName } from '../paths.ts'
import { ReadFailure } from './Encodings.tsx'
import type { ImportForm } from './ImportOptions.tsx'
import { LayerFeatures } from './LayerFeatures.tsx'
import { Mapper } from './Mapper.tsx'
import { Notes } from './Notes.tsx'
import { Problems } from './Problems.tsx'
import { Records } from './Records.tsx'

interface FileCardProps extends ImportForm {
  readonly file: FilePreview
  readonly formats: readonly FormatInfo[]
  readonly open: boolean
  /** Whether the import has no other file. */
  readonly isOnly: boolean
}

export function FileCard({ file, formats, open, isOnly, request, onChange }: FileCardProps) {
  const { path, failure, layout, problems, records, relations, notes } = file
  const format = formats.find(({ id }) => id === file.format)
  const counts = describeCounts(file.counts)
  // Of several files, a mapping holds for those that have its text.
  const text = request.mapping?.roles.text
  const isMapped = isOnly || text === undefined || layout?.fields.some((field) => field.path === text)
  // Mending a failure must not close the card under the user's hands.
  const [isOpen, setOpen] = useState(open || failure !== null)
  return (
    <details
      className="import-file"
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      aria-label={fileName(path)}
    >
      <summary className="row">
        <ChevronRight />
        <strong className="truncate" title={path}>
          {fileName(path)}
        </strong>
        {format && <Badge tone="accent">{format.name}</Badge>}
        {failure && failure.code !== 'encoding' && <Badge tone="bad">Unreadable</Badge>}
        {problems.length > 0 && <Badge tone="warn">{problems.length} broken</Badge>}
        {notes.length > 0 && <Badge>{plural(notes.length, 'note')}</Badge>}
        <span className="grow truncate muted small">
          {counts && file.partial ? `At least ${counts}` : counts}
        </span>
      </summary>
      <div className="stack">
        <LayerFeatures choices={file.featureChoices} request={request} onChange={onChange} />
        {failure && <ReadFailure failure={failure} onEncoding={(encoding) => onChange({ encoding })} />}
        {problems.length > 0 && (
          <Problems
            title={`${plural(problems.length, 'broken record')} will ${request.strict ? 'stop the import' : 'be left out'}`}
            problems={problems}
          />
        )}
        {records.length > 0 && <Records records={layout ? records.slice(0, 3) : records} />}
        {relations.length > 0 && (
          <p className="muted small truncate" title={relations.join(', ')}>
            {plural(relations.length, 'relation')}: {relations.join(', ')}
          </p>
        )}
        {layout && (
          <Mapper
            layout={layout}
            chosen={isMapped ? request.mapping : undefined}
            isNeeded={
              failure !== null ||
              (file.counts.labels + file.counts.assertions + file.counts.facts === 0 &&
                layout.fields.length > 1)
            }
            onChange={(mapping) => onChange({ mapping })}
          />
        )}
        <Notes label="Assumed and passed over" notes={notes} />
      </div>
    </details>
  )
}
