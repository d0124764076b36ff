import { Trash2 } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import type { Metric } from '../../../shared/metrics/types.ts'
import {
  enough,
  isOutside,
  systemOf,
  type ModelInfo,
  type RunView,
  type TrainResult,
} from '../../../shared/views/scores.ts'
import { call } from '../../api/index.ts'
import { Curve, formatCount, formatScore } from '../../charts/index.ts'
import { useCommand, useCommands } from '../../commands/index.ts'
import { useNavigation } from '../../navigation.tsx'
import { Button, IconButton, Panel, useToasts } from '../../widgets/index.ts'
import { fileName } from '../corpus/paths.ts'
import { directions } from '../scores/choices.ts'
import { DeleteRunDialog } from './DeleteRunDialog.tsx'
import { PredictDialog } from './PredictDialog.tsx'
import { textOf, titleOf } from './settings.ts'

export interface Replay {
  readonly runId: number
  readonly order: 'random' | 'smart'
  readonly curve: NonNullable<TrainResult['curve']>
}

/** What sets a run apart: the settings that are not its model's defaults, and its seed. Paths are cut short. */
function settingsOf(run: RunView, model: ModelInfo | undefined): string {
  const { settings, seed } = run
  if (isOutside(run)) return `an outside system’s predictions, from ${textOf(settings.file)}`
  const changed = Object.entries(settings)
    .filter(([key, value]) => value !== model?.settings.find((field) => field.key === key)?.default)
    .map(([key, value]) => `${titleOf(key).toLowerCase()} ${fileName(textOf(value))}`)
  return [...changed, `seed ${seed}`].join(', ')
}

const timeOf = ({ seconds }: RunView) =>
  seconds < 100 ? `${seconds.toFixed(1)} s` : `${Math.round(seconds / 60)} min`

function ReplayCurve({ replay: { runId, order, curve }, metric }: { replay: Replay; metric: Metric }) {
  const steps = curve.flatMap(({ labels, scores }) =>
    scores ? [{ size: labels, f1: scores[metric.direction][metric.average].f1 }] : [],
  )
  return (
    <Panel title={`Run ${runId}: F1 by labels, in ${order} order`} boxed>
      {steps.length > 0 ? (
        <Curve steps={steps} unit="label" height={160} />
      ) : (
        <p className="muted">A curve needs test pairs.</p>
      )}
    </Panel>
  )
}

interface RunsProps {
  /** The latest first. */
  readonly runs: readonly RunView[]
  readonly models: readonly ModelInfo[]
  readonly metric: Metric
  readonly replays: readonly Replay[]
}

export function Runs({ runs, models, metric, replays }: RunsProps) {
  const { go } = useNavigation()
  const [index, setIndex] = useState(0)
  const toasts = useToasts()
  const [dialog, setDialog] = useState<'predict' | 'delete'>()
  const selectedRow = useRef<HTMLTableRowElement>(null)
  const runId = runs[index]?.id
  const direction = directions.find(({ value }) => value === metric.direction)?.label

  useEffect(() => selectedRow.current?.scrollIntoView({ block: 'nearest' }), [index])
  useCommands({
    'models.next': () => setIndex(Math.min(index + 1, runs.length - 1)),
    'models.previous': () => setIndex(Math.max(index - 1, 0)),
    'models.score': () => go({ screen: 'scores', runId }),
    'models.delete': () => setDialog('delete'),
  })

  const hasModel = runs.some((run) => run.id === runId && !isOutside(run))
  useCommand('models.predict', () => setDialog('predict'), hasModel)

  async function exportRun(runId: number) {
    const path = await call('dialog.save', { title: 'Export into a new folder', name: `run-${runId}-onnx` })
    if (path === null) return
    await call('runs.export', { runId, path })
    toasts.show(`Exported run ${runId} to ${fileName(path)}`, {
      label: 'Show',
      run: () => void call('shell.reveal', { path }).catch(toasts.error),
    })
  }
  const isNetwork = models.some(({ id, isNetwork }) => isNetwork && id === runs[index]?.model)
  useCommand('models.export', () => runId && void exportRun(runId).catch(toasts.error), isNetwork)

  return (
    <div className="runs">
      <div className="stack scroll">
        <Panel
          title="Runs"
          actions={
            <span className="muted small">
              {direction} {metric.average} scores when trained, “no relation” not counted
            </span>
          }
        >
          <table className="figures" role="grid" aria-label="Runs">
            <thead>
              <tr>
                <th>Run</th>
                <th>Trained on</th>
                <th>Tested on</th>
                <th>Precision</th>
                <th>Recall</th>
                <th>F1</th>
                <th>Time</th>
              </tr>
            </thead>
            <tbody>
              {runs.map((run, row) => {
                const model = models.find(({ id }) => id === run.model)
                const score = run.scores?.[metric.direction][metric.average]
                return (
                  <tr
                    key={run.id}
                    ref={row === index ? selectedRow : undefined}
                    aria-selected={row === index}
                    onClick={() => setIndex(row)}
                    onDoubleClick={() => go({ screen: 'scores', runId: run.id })}
                  >
                    <th scope="row" title={new Date(run.at).toLocaleString()}>
                      <strong>Run {run.id}</strong> · {model?.name ?? systemOf(run)}
                      <p className="muted small">{settingsOf(run, model)}</p>
                    </th>
                    <td>{isOutside(run) ? '–' : formatCount(run.trainPairs)}</td>
                    <td>{formatCount(run.testPairs)}</td>
                    {score && run.testPairs >= enough.testPairs ? (
                      <>
                        <td>{formatScore(score.precision)}</td>
                        <td>{formatScore(score.recall)}</td>
                        <td>
                          <strong>{formatScore(score.f1)}</strong>
                        </td>
                      </>
                    ) : (
                      <td colSpan={3} className="muted">
                        Too few test pairs
                      </td>
                    )}
                    <td className="muted">{isOutside(run) ? '–' : timeOf(run)}</td>
                  </tr>
                )
              })}
            </tbody>
          </table>
        </Panel>
        <div className="replays">
          {replays.map((replay) => (
            <ReplayCurve key={replay.runId} replay={replay} metric={metric} />
          ))}
        </div>
      </div>
      <footer className="row">
        <Button command="models.score">Open run {runId} in Scores</Button>
        {hasModel && <Button command="models.predict">Apply to a file…</Button>}
        {isNetwork && <Button command="models.export">Export as ONNX…</Button>}
        <span className="grow" />
        <IconButton icon={Trash2} label="Delete the run" command="models.delete" />
      </footer>
      {runId !== undefined && dialog === 'predict' && (
        <PredictDialog runId={runId} onClose={() => setDialog(undefined)} />
      )}
      {runId !== undefined && dialog === 'delete' && (
        <DeleteRunDialog runId={runId} onClose={() => setDialog(undefined)} />
      )}
    </div>
  )
}
