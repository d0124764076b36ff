/**
 * The Graph screen at 50,000 facts, in the real window: how soon it shows a picture, and how long its frames take while
 * the graph is panned and zoomed. `facts=N` gives another size, and `shots=FOLDER` keeps pictures of the window.
 */
import { join } from 'node:path'
import { App } from '../../e2e/support/app.ts'
import { createProject } from '../../e2e/support/label.ts'
import { scratchFile } from '../../support/files.ts'
import { growGraph, nameEntity } from '../../support/graphs.ts'
import { percentile, timed, type Benchmark, type Row } from '../bench.ts'

const relations = ['works for', 'born in', 'part of', 'wrote', 'founded', 'near', 'member of', 'owns']
const frames = 150

/** Runs in the page. Pans by a key or zooms by the wheel on every frame, and gives the times between frames. */
async function move({ way, frames }: { way: 'pan' | 'zoom'; frames: number }): Promise<number[]> {
  const host = document.querySelector('.graph-canvas')!
  const { x, y, width, height } = host.getBoundingClientRect()
  const nextFrame = () =>
    new Promise<number>((resolve) => requestAnimationFrame(() => resolve(performance.now())))
  const times: number[] = []
  let last = await nextFrame()
  for (let frame = 0; frame < frames; frame++) {
    const code = ['ArrowLeft', 'ArrowUp', 'ArrowRight', 'ArrowDown'][Math.floor(frame / 3) % 4]
    const centre = { clientX: x + width / 2, clientY: y + height / 2 }
    host.dispatchEvent(
      way === 'pan'
        ? new KeyboardEvent('keydown', { code, shiftKey: true, bubbles: true })
        : new WheelEvent('wheel', { deltaY: frame < frames / 2 ? -25 : 25, ...centre, bubbles: true }),
    )
    const now = await nextFrame()
    times.push(now - last)
    last = now
  }
  return times
}

const benchmark: Benchmark = async function* (_data, { facts = '50000', shots }) {
  const rows = growGraph(Number(facts)).map(([head, tail], row) =>
    [nameEntity(head), relations[row % relations.length], nameEntity(tail)].join('\t'),
  )
  const app = await App.launch()
  const { page } = app
  const shoot = (name: string) => shots && page.screenshot({ path: join(shots, `graph-${name}.png`) })
  const painted = () =>
    page.locator('.graph-canvas[aria-busy=false] > [data-state=painted]').waitFor({ state: 'attached' })

  const profiler = await page.context().newCDPSession(page)
  await profiler.send('Performance.enable', { timeDomain: 'threadTicks' })

  /** The processor's seconds so far: of the window's thread, and of each of the app's processes. */
  async function readProcessorTimes() {
    const { metrics } = await profiler.send('Performance.getMetrics')
    const processes = await app.electron.evaluate(({ app }) => app.getAppMetrics())
    return {
      thread: metrics.find(({ name }) => name === 'ThreadTime')!.value,
      byProcess: new Map(processes.map(({ pid, cpu }) => [pid, cpu.cumulativeCPUUsage ?? 0])),
    }
  }
  async function timeUntil(measure: string, work: () => Promise<unknown>): Promise<Row> {
    const before = await readProcessorTimes()
    const { seconds } = await timed(work)
    const { thread, byProcess } = await readProcessorTimes()
    const all = [...byProcess].reduce((sum, [pid, time]) => sum + time - (before.byProcess.get(pid) ?? 0), 0)
    const used = `${all.toFixed(1)} s of processor time, ${(thread - before.thread).toFixed(1)} s of it in the window's thread`
    return { measure, value: `${seconds.toFixed(1)} s by the clock; ${used}` }
  }
  async function timeFrames(measure: string, way: 'pan' | 'zoom'): Promise<Row> {
    const before = await readProcessorTimes()
    const times = await page.evaluate(move, { way, frames })
    const { thread } = await readProcessorTimes()
    const [median, high, most] = [0.5, 0.95, 1].map((share) => percentile(times, share).toFixed(0))
    const used = `${((1000 * (thread - before.thread)) / frames).toFixed(1)} ms a frame of the window's thread`
    return { measure, value: `median ${median} ms, 95th percentile ${high} ms, longest ${most} ms; ${used}` }
  }

  try {
    await createProject(app)
    await app.goTo('Corpus')
    await app.call('import.run', {
      paths: [scratchFile('facts.tsv', ['head\trelation\ttail', ...rows].join('\n'))],
    })
    yield await timeUntil('First picture', () => app.goTo('Graph').then(painted))
    yield {
      measure: 'Drawn',
      value: await page.getByRole('status', { name: 'Size of the graph' }).innerText(),
    }
    await shoot('whole')
    yield await timeUntil('Painting the whole again', () => page.keyboard.press('Digit0').then(painted))
    yield await timeFrames('Frames while panning', 'pan')
    yield await timeFrames('Frames while zooming', 'zoom')

    await page.keyboard.press('Slash')
    await page.getByRole('option').first().waitFor()
    yield await timeUntil('Picture of the largest hub’s neighbours', async () => {
      await page.keyboard.press('Enter')
      await page.getByRole('region', { name: 'Selected entity' }).waitFor()
      await painted()
    })
    yield {
      measure: 'Drawn',
      value: await page.getByRole('status', { name: 'Size of the graph' }).innerText(),
    }
    await shoot('hub')
    if (shots) {
      for (let step = 0; step < 7; step++) await page.keyboard.press('Equal')
      await painted().then(() => shoot('near'))
      await page.keyboard.press('Digit0')
    }
    yield await timeFrames('Frames while zooming into the hub', 'zoom')

    yield await timeUntil('The table’s first rows', async () => {
      await page.keyboard.press('Digit2')
      await page.getByRole('gridcell').first().waitFor()
    })
  } finally {
    await app.close()
  }
}

export default benchmark
