import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { Info } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import { isCancellation } from '../../../../shared/errors.ts'
import { plural } from '../../../../shared/text.ts'
import type { ImportRequest } from '../../../../shared/views/corpus.ts'
import { call, useApiAction, useApiQuery } from '../../../api/index.ts'
import { Button, Dialog, Notice, ProgressBar } from '../../../widgets/index.ts'
import { JobProgress, useJob } from '../jobs.tsx'
import { fileName } from '../paths.ts'
import { ReadFailure } from './Encodings.tsx'
import { FileCard } from './FileCard.tsx'
import { ImportOptions } from './ImportOptions.tsx'
import { ImportSummary } from './ImportSummary.tsx'
import { Notes } from './Notes.tsx'
import { SilenceQuestion } from './SilenceQuestion.tsx'
import { splitInName } from './split.ts'
import './import.css'

/** Never cached, since a user who is told of a broken line mends the file and tries again. */
function usePreview({ paths, format, encoding, mapping, features, urls }: ImportRequest) {
  const input = { paths, format, encoding, mapping, features, urls }
  return useQuery({
    queryKey: ['import.preview', input],
    queryFn: () => call('import.preview', input),
    placeholderData: keepPreviousData,
    gcTime: 0,
    meta: { quiet: true },
  })
}

/** Each reading leaves the focus on the next step, an encoding or Import, unless the user is in a field. */
function useFocusOnNextStep(reading: boolean) {
  const pane = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (reading || document.activeElement?.matches('input, select')) return
    pane.current?.closest('form')?.querySelector<HTMLElement>('[data-variant=primary]:enabled')?.focus()
  }, [reading])
  return pane
}

export function ImportDialog({ paths, onClose }: { paths: readonly string[]; onClose: () => void }) {
  const [chosen, setChosen] = useState<ImportRequest>({ paths: [...paths] })
  const formats = useApiQuery('formats.list', {}).data ?? []
  const preview = usePreview(chosen)
  const run = useApiAction('import.run', { quiet: true })
  const { job, cancel } = useJob('import')
  const pane = useFocusOnNextStep(preview.isFetching)
  if (run.data) return <ImportSummary report={run.data} onClose={onClose} />

  const { files = [], fileCount = 0, unread = [], relationNames = [], silence } = preview.data ?? {}
  const named = new Set(files.map(splitInName))
  const splitByName = fileCount === 1 && !('split' in chosen) ? [...named][0] : undefined
  const request = { split: splitByName, ...chosen }
  const readable =
    relationNames.length > 0 || fileCount > files.length || files.some(({ failure }) => !failure)
  const cancelled = isCancellation(run.error)
  const failure = preview.error ?? (cancelled ? null : run.error)
  const dismiss = run.isPending ? cancel : onClose

  function change(patch: Partial<ImportRequest>) {
    setChosen({ ...chosen, ...patch })
    run.reset()
  }

  return (
    <Dialog
      title={fileCount > 1 ? `Import ${plural(fileCount, 'file')}` : 'Import'}
      size="large"
      onClose={dismiss}
      onSubmit={() => run.mutate({ ...request, annotator: request.annotator?.trim() || undefined })}
      footer={
        <>
          {run.isPending && <JobProgress job={job} />}
          {cancelled && <p className="grow muted">The import was cancelled, and nothing was added.</p>}
          <Button onClick={dismiss}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!readable || run.isPending}>
            Import
          </Button>
        </>
      }
    >
      <div className="import-layout" inert={run.isPending}>
        <div ref={pane} tabIndex={0} className="import-preview stack scroll" aria-busy={preview.isFetching}>
          {preview.isPending && (
            <>
              <p className="muted">Reading a first part…</p>
              <ProgressBar label="Reading" />
            </>
          )}
          {failure && <ReadFailure failure={failure} onEncoding={(encoding) => change({ encoding })} />}
          {[...named].filter(Boolean).length > 1 && (
            <Notice icon={Info}>
              The names suggest files of different splits. To keep those splits, import them one at a time.
            </Notice>
          )}
          {silence && <SilenceQuestion counts={silence} request={request} onChange={change} />}
          <Notes label="Files not read" notes={unread} />
          {relationNames.map((path) => (
            <Notice key={path} icon={Info}>
              {fileName(path)} gives names to relations’ ids. Screens will show the names, and exports keep
              the ids.
            </Notice>
          ))}
          {files.map((file, index) => (
            <FileCard
              key={file.path}
              file={file}
              formats={formats}
              open={index === 0}
              isOnly={fileCount === 1}
              request={request}
              onChange={change}
            />
          ))}
          {fileCount > files.length && (
            <p className="muted">and {plural(fileCount - files.length, 'more file')}</p>
          )}
        </div>
        <ImportOptions
          request={request}
          onChange={change}
          formats={formats}
          splitByName={splitByName !== undefined}
        />
      </div>
    </Dialog>
  )
}
