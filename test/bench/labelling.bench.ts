/**
 * How long an annotator waits, in the real window: on SemEval with most of it labelled, at a brisk pace,
 * and while a run trains beside the live model. Both waits are timed in the page, from the key's own
 * time stamp to the frame that shows the change.
 */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import type { Relation } from '../../shared/relations.ts'
import { App } from '../e2e/support/app.ts'
import { createProject, labelScreen } from '../e2e/support/label.ts'
import { scratchFile } from '../support/files.ts'
import { percentile, type Benchmark, type Row } from './bench.ts'

const stored = 6000
const presses = 100
const pauseMilliseconds = 500
const patience = { timeout: 300_000 }

interface Sighting {
  readonly at: number
  readonly pairId: number
  readonly trainPairs: number
}

interface Log {
  readonly keys: Sighting[]
  readonly frames: Sighting[]
}

/** Runs in the page. Notes what is on screen at each digit, and at the frame after each change. */
function watch(): Log {
  const read = (name: string) => Number(document.querySelector(`[${name}]`)?.getAttribute(name))
  const onScreen = () => ({ pairId: read('data-pair-id'), trainPairs: read('data-train-pairs') })
  const log: Log = { keys: [], frames: [] }
  const noteKey = ({ code, timeStamp }: KeyboardEvent) => {
    if (code.startsWith('Digit')) log.keys.push({ ...onScreen(), at: timeStamp })
  }
  const noteFrame = () => log.frames.push({ ...onScreen(), at: performance.now() })
  window.addEventListener('keydown', noteKey, { capture: true })
  new MutationObserver(() => requestAnimationFrame(noteFrame)).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ['data-train-pairs'],
  })
  return log
}

/** The training file as two, the second without its labels; and those labels, by sentence. */
function divide(path: string) {
  const records = readFileSync(path, 'utf8')
    .trim()
    .split(/(?:\r?\n){2,}/)
  const held = records.slice(stored).map((record) => record.split(/\r?\n/))
  return {
    paths: [
      scratchFile('labelled.txt', records.slice(0, stored).join('\n\n')),
      scratchFile('unlabelled.txt', held.map(([sentence]) => sentence).join('\n')),
    ],
    answers: new Map(held.map(([line, label]) => [line.replace(/^\d+\t"|"$|<\/?e[12]>/g, ''), label])),
  }
}

function keyFor(label: string | undefined, relations: readonly Relation[]) {
  if (label === undefined) throw new Error('The sentence on screen is not one of those held back.')
  const key = relations.find(({ name }) => label.startsWith(`${name}(`))?.key ?? 0
  return `${label.endsWith('(e2,e1)') ? 'Shift+' : ''}Digit${key}`
}

/** Trains one run after another for as long as the work lasts. */
async function whileTraining(app: App, work: () => Promise<void>) {
  const done = new AbortController()
  async function train() {
    while (!done.signal.aborted) await app.call('runs.train', { model: 'live' })
  }
  await Promise.all([train(), work().finally(() => done.abort())])
}

function report(measure: string, waits: readonly number[], target: string): Row {
  const [median, slow] = [0.5, 0.95].map((share) => percentile(waits, share).toFixed(0))
  return { measure, value: `95th percentile ${slow} ms, median ${median} ms, of ${waits.length}`, target }
}

const labelling: Benchmark = async function* (dataFolder) {
  const folder = join(dataFolder, 'semeval2010-task8')
  const { paths, answers } = divide(join(folder, 'TRAIN_FILE.TXT'))
  const app = await App.launch()
  try {
    const { page } = app
    const { sentence } = labelScreen(app)
    const trainedOn = (pairs: number) => page.waitForSelector(`[data-train-pairs="${pairs}"]`, patience)
    await createProject(app)
    await app.call('import.run', { paths: [join(folder, 'TEST_FILE_FULL.TXT')], split: 'test' })
    await app.call('import.run', { paths, split: 'train' })
    await trainedOn(stored)
    while ((await app.call('jobs.list', {})).length > 0) await delay(pauseMilliseconds)
    const relations = await app.call('relations.list', {})

    const log = await page.evaluateHandle(watch)
    await whileTraining(app, async () => {
      for (let count = 0; count < presses; count += 1) {
        const shown = await sentence.elementHandle()
        await page.keyboard.press(keyFor(answers.get((await sentence.textContent()) ?? ''), relations))
        await delay(pauseMilliseconds)
        await shown?.waitForElementState('hidden')
      }
      await trainedOn(stored + presses)
    })

    const { keys, frames } = await log.jsonValue()
    const waits = (shows: (frame: Sighting, key: Sighting, index: number) => boolean) =>
      keys.map(
        (key, index) =>
          (frames.find((frame) => frame.at > key.at && shows(frame, key, index))?.at ?? Infinity) - key.at,
      )
    const nextPair = waits((frame, key) => frame.pairId !== key.pairId)
    const newScore = waits((frame, _key, index) => frame.trainPairs > stored + index)
    yield report('Key press to next pair', nextPair, '< 50 ms')
    yield report('Label to updated F1', newScore, '< 1000 ms')
  } finally {
    await app.close()
  }
}

export default labelling
