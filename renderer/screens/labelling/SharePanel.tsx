import { CircleCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { countItems, type OwnShare } from '../../../shared/views/campaigns.ts'
import { formatCount } from '../../charts/index.ts'
import { Button, EmptyState, Panel, ProgressBar } from '../../widgets/index.ts'

/** Stands in place of the score while the project is somebody's share. */
export function SharePanel({ share }: { share: OwnShare }) {
  const { annotator, from, labelled } = share
  return (
    <Panel title={`Share for ${annotator}`}>
      <ProgressBar label="Share labelled" fraction={labelled / countItems(share)} />
      <p className="small muted">
        {formatCount(labelled)} of {formatCount(countItems(share))} labelled. Send this file back to be merged
        into “<bdi>{from}</bdi>”, at the end or as often as you like.
      </p>
      <div className="row">
        <Button command="project.reveal">Show the file</Button>
      </div>
    </Panel>
  )
}

export function EndOfShare({ share, children }: { share: OwnShare; children: ReactNode }) {
  return (
    <EmptyState
      icon={CircleCheck}
      title="You have reached the end of the share"
      actions={
        <>
          <Button variant="primary" command="project.reveal">
            Show the file
          </Button>
          {children}
        </>
      }
    >
      Send this file back, to be merged into “<bdi>{share.from}</bdi>”.
    </EmptyState>
  )
}
