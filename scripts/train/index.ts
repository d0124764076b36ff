/** Trains the weights under assets/language: `npm run train -- syntax DATA_FOLDER`. */

const trainers: Record<string, () => Promise<{ train: (dataFolder: string) => void | Promise<void> }>> = {
  syntax: () => import('./syntax.ts'),
  entities: () => import('./entities.ts'),
  'entity-lexicon': () => import('./entities/lexicon.ts'),
}

const [name = '', dataFolder] = process.argv.slice(2)
const trainer = trainers[name]
if (trainer && dataFolder) {
  await (await trainer()).train(dataFolder)
} else {
  console.error(`Usage: npm run train -- ${Object.keys(trainers).join('|')} DATA_FOLDER`)
  process.exitCode = 1
}
