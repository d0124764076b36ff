import { Download, FolderOpen } from 'lucide-react'
import { useState } from 'react'
import { noEncoder, recommendedEncoders } from '../../../shared/encoders.ts'
import { useApiAction, useApiQuery } from '../../api/index.ts'
import { Button, Field, IconButton, Input, Select } from '../../widgets/index.ts'
import { JobProgress, useJob } from '../corpus/jobs.tsx'

interface EncoderFieldProps {
  readonly value: string
  readonly hint: string
  /** Whether having none is a choice. */
  readonly optional: boolean
  readonly onChange: (name: string) => void
}

const another = { value: '', label: 'Another…' }

function DownloadButton({ name }: { name: string }) {
  const encoder = useApiQuery('encoders.describe', name.trim() ? { name } : null).data
  const download = useApiAction('encoders.download')
  const { job, cancel } = useJob('download')
  if (encoder?.state !== 'remote') return null
  return job ? (
    <div className="row">
      <JobProgress job={job} />
      <Button onClick={cancel}>Pause</Button>
    </div>
  ) : (
    <Button icon={Download} onClick={() => download.mutate({ name })}>
      Download from Hugging Face{encoder.megabytes && ` (${encoder.megabytes} MB)`}
    </Button>
  )
}

/** A choice of encoder, with the button that downloads one that is not here yet. */
export function EncoderField({ value, hint, optional, onChange }: EncoderFieldProps) {
  const listed = [
    ...(optional ? [{ value: noEncoder, label: 'None' }] : []),
    ...recommendedEncoders.map(({ name, title }) => ({ value: name, label: title })),
  ]
  const [naming, setNaming] = useState(false)
  const isOther = naming || !listed.some((option) => option.value === value)
  const choose = useApiAction('dialog.open')

  function select(name: string) {
    setNaming(name === another.value)
    onChange(name)
  }
  const chooseFolder = () =>
    choose.mutate(
      { title: 'A folder with a BERT checkpoint', pick: 'folder' },
      { onSuccess: ([path]) => path && onChange(path) },
    )

  return (
    <>
      <Field label="Encoder" hint={hint}>
        <Select value={isOther ? another.value : value} options={[...listed, another]} onChange={select} />
      </Field>
      {isOther && (
        <div className="row">
          <Input
            aria-label="Hugging Face name or folder"
            placeholder="Hugging Face name or folder"
            value={value}
            onChange={onChange}
          />
          <IconButton icon={FolderOpen} label="Choose a folder" onClick={chooseFolder} />
        </div>
      )}
      <DownloadButton name={value} />
    </>
  )
}
