import { execFileSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { root, scratchFolder } from '../support/files.ts'
import { expect, labelScreen, test } from './support/index.ts'

test.skip(process.platform !== 'linux', 'The paths inside the package are those of Linux.')

/** Builds the app straight into a folder outside the checkout, where it can find nothing of ours by accident. */
function packageApp() {
  const output = scratchFolder()
  execFileSync('npm', ['run', 'package', '--', `--config.directories.output=${output}`], { cwd: root })
  return join(output, readdirSync(output).find((name) => name.endsWith('-unpacked')) ?? '')
}

test('the packaged app does the main job outside the checkout', async ({ launch }) => {
  test.slow()
  const folder = packageApp()
  const executablePath = join(folder, 'relata')

  await test.step('it carries one binary of each native module, and they load', () => {
    const binaries = readdirSync(join(folder, 'resources'), { recursive: true, encoding: 'utf8' })
      .map((path) => basename(path))
      .filter((name) => /\.(node|so\.\d+|so|dll|dylib)$/.test(name))
    expect(binaries.sort()).toEqual([
      'libonnxruntime.so.1',
      `linux-${process.arch}.node`,
      'onnxruntime_binding.node',
    ])
    const module = join(folder, 'resources/app.asar/node_modules/onnxruntime-node')
    const backends = execFileSync(
      executablePath,
      ['-p', 'require(process.argv[1]).listSupportedBackends().map(({ name }) => name).join()', module],
      { env: { ELECTRON_RUN_AS_NODE: '1', ORT_DISABLE_TELEMETRY: '1' }, cwd: folder, encoding: 'utf8' },
    )
    expect(backends).toContain('cpu')
  })

  const app = await launch({ executablePath })
  const { page } = app

  await test.step('a label reaches the live F1', async () => {
    await app.openSample()
    const { f1, press, trainPairs } = labelScreen(app)
    const trained = await trainPairs()
    await press('Digit0')
    await expect(f1).toHaveAttribute('data-train-pairs', String(trained + 1))
  })

  await test.step('a round finds a fact, which is accepted and exported', async () => {
    await app.goTo('Facts')
    await page.getByRole('button', { name: 'Run the first round' }).click()
    const fact = page.getByRole('region', { name: 'Selected fact' })
    const head = await fact.getByRole('heading').locator('bdi').first().innerText()
    await page.keyboard.press('a')
    await expect(page.getByRole('tab', { name: 'Accepted' })).toHaveText('Accepted1')
    expect(await app.export('triples')).toContain(head)
  })
})
