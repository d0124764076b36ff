import { CircleAlert } from 'lucide-react'
import { Button, Notice } from '../../../widgets/index.ts'

/** By their WHATWG names, the likeliest first. */
export const encodings = [
  { value: 'windows-1252', label: 'Windows-1252', script: 'Western European, Latin-1' },
  { value: 'macintosh', label: 'Mac Roman', script: 'Western European' },
  { value: 'windows-1250', label: 'Windows-1250', script: 'Central European' },
  { value: 'windows-1251', label: 'Windows-1251', script: 'Cyrillic' },
  { value: 'utf-16le', label: 'UTF-16LE', script: 'any script' },
  { value: 'utf-16be', label: 'UTF-16BE', script: 'any script' },
  { value: 'windows-1253', label: 'Windows-1253', script: 'Greek' },
  { value: 'windows-1254', label: 'Windows-1254', script: 'Turkish' },
  { value: 'windows-1255', label: 'Windows-1255', script: 'Hebrew' },
  { value: 'windows-1256', label: 'Windows-1256', script: 'Arabic' },
  { value: 'shift_jis', label: 'Shift JIS', script: 'Japanese' },
  { value: 'gb18030', label: 'GB 18030', script: 'Simplified Chinese' },
  { value: 'big5', label: 'Big5', script: 'Traditional Chinese' },
  { value: 'euc-kr', label: 'EUC-KR', script: 'Korean' },
] as const

const offered = encodings.slice(0, 5)

interface ReadFailureProps {
  readonly failure: { readonly code?: string; readonly message: string }
  readonly onEncoding: (encoding: string) => void
}

/** Why a file cannot be read. Where its encoding is the cause, others are a click away. */
export function ReadFailure({ failure, onEncoding }: ReadFailureProps) {
  return (
    <div className="stack">
      <Notice tone="bad" icon={CircleAlert}>
        {failure.message}
      </Notice>
      {failure.code === 'encoding' && (
        <div className="corpus-group">
          <p className="muted small">Read it in another encoding, and see whether its letters look right:</p>
          <div className="import-encodings row">
            {offered.map(({ value, label, script }) => (
              <Button key={value} title={script} onClick={() => onEncoding(value)}>
                {label}
              </Button>
            ))}
          </div>
        </div>
      )}
    </div>
  )
}
