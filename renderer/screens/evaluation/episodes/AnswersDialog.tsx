import { useState } from 'react'
import { useApiAction } from '../../../api/index.ts'
import { Button, Field, Input } from '../../../widgets/index.ts'
import { JobDialog } from '../../common/JobDialog.tsx'
import { fileName } from '../../corpus/paths.ts'

interface AnswersDialogProps {
  readonly onScored: (experimentId: number) => void
  readonly onClose: () => void
}

const wanted = [
  { key: 'episodes', title: 'Choose the episodes' },
  { key: 'answers', title: 'Choose the answers' },
] as const

/** Asks for a file of episodes, and another system's answers to it. */
export function AnswersDialog({ onScored, onClose }: AnswersDialogProps) {
  const open = useApiAction('dialog.open')
  const score = useApiAction('episodes.score', { quiet: true })
  const [files, setFiles] = useState<{ episodes?: string; answers?: string }>({})
  const [name, setName] = useState('')
  const { episodes, answers } = files

  function onSuccess({ id }: { id: number }) {
    onScored(id)
    onClose()
  }
  return (
    <JobDialog
      title="Score answers to episodes"
      description="Give the file of episodes that Relata wrote, and another system’s answers: a JSON list with the index of a relation for each question."
      verb="Score"
      kind="predict"
      action={score}
      disabled={!episodes || !answers}
      onSubmit={() =>
        episodes &&
        answers &&
        score.mutate({ episodes, answers, name: name.trim() || undefined }, { onSuccess })
      }
      onClose={onClose}
    >
      {wanted.map(({ key, title }) => (
        <div key={key} className="row">
          <Button
            onClick={() =>
              open.mutate(
                { title, pick: 'file' },
                { onSuccess: ([file]) => file && setFiles({ ...files, [key]: file }) },
              )
            }
          >
            {title}…
          </Button>
          <span className="truncate" title={files[key]}>
            {fileName(files[key] ?? '')}
          </span>
        </div>
      ))}
      <Field label="The system’s name">
        <Input value={name} maxLength={200} placeholder="The answer file’s name" onChange={setName} />
      </Field>
    </JobDialog>
  )
}
