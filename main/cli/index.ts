/** The entry point of the command line, and the catalogue of its commands. They call the same handlers as the window. */
import { join } from 'node:path'
import { Command, InvalidArgumentError } from '@commander-js/extra-typings'
import manifest from '../../package.json' with { type: 'json' }
import { endpointAdvice, parseEndpoint } from '../../shared/llm.ts'
import { toFailure } from '../jobs/protocol.ts'
import { Workspace } from '../features/workspace.ts'
import { addBackupCommands } from './commands/projects/backups.ts'
import { addBootstrapCommands } from './commands/facts/bootstrap.ts'
import { addCorpusCommands } from './commands/corpus/corpus.ts'
import { addDocumentCommands } from './commands/corpus/documents.ts'
import { addDownloadCommands } from './commands/corpus/downloads.ts'
import { addReadingCommands } from './commands/corpus/readings.ts'
import { addRelationCommands } from './commands/corpus/relations.ts'
import { addExtractorCommands } from './commands/entities/extractor.ts'
import { addMentionCommands } from './commands/entities/mentions.ts'
import { addTypeCommands } from './commands/entities/types.ts'
import { addDuplicateCommands } from './commands/entities/duplicates.ts'
import { addGraphCommands } from './commands/graph/graph.ts'
import { addHistoryCommands } from './commands/projects/history.ts'
import { addModelCommands } from './commands/training/models.ts'
import { addPatternCommands } from './commands/patterns/patterns.ts'
import { addRunCommands } from './commands/training/runs.ts'
import { addComparisonCommands } from './commands/evaluation/comparison.ts'
import { addExperimentsCommands } from './commands/evaluation/experiments.ts'
import { addTeamCommands } from './commands/campaigns/campaigns.ts'
import { addFixesCommand } from './commands/campaigns/fixes.ts'
import { addTermQuestionCommands } from './commands/terms/questions.ts'
import { addTermCommands } from './commands/terms/scores.ts'
import { forking } from './launch.ts'
import type { Cli } from './options.ts'
import { print, showProgress, warn } from './output.ts'

const workspace = new Workspace({
  launch: forking(join(import.meta.dirname, 'worker.js')),
  emit(event) {
    if (event.kind === 'jobs') showProgress(event.jobs)
    if (event.kind === 'warning') warn(event.message)
  },
})

let asJson = false
const program = new Command('relata').description(manifest.description).version(manifest.version)
// The consent holds for this one command, since the command line's preferences are not saved.
program.option(
  '--allow-server <url>',
  'with any command: allow sending text to a language model that is not on this computer',
  (address) => {
    const origin = parseEndpoint(address)?.origin
    if (!origin) throw new InvalidArgumentError(endpointAdvice)
    workspace.preferences.set({ allowedServers: [...workspace.preferences.current.allowedServers, origin] })
    return origin
  },
)
const cli: Cli = {
  workspace,
  command: (name, summary) =>
    program
      .command(name)
      .description(summary)
      .option('--json', 'print one JSON object')
      .on('option:json', () => (asJson = true)),
  print: (result) => print(result, asJson),
}
for (const add of [
  addCorpusCommands,
  addDocumentCommands,
  addRelationCommands,
  addReadingCommands,
  addTypeCommands,
  addMentionCommands,
  addExtractorCommands,
  addDuplicateCommands,
  addHistoryCommands,
  addModelCommands,
  addRunCommands,
  addDownloadCommands,
  addBootstrapCommands,
  addPatternCommands,
  addGraphCommands,
  addComparisonCommands,
  addExperimentsCommands,
  addTeamCommands,
  addFixesCommand,
  addTermCommands,
  addTermQuestionCommands,
  addBackupCommands,
])
  add(cli)

// The window re-marks the text in the background. A command that changes the extractor does so before it ends.
program.hook('postAction', async (_, command) => {
  if (command.name() !== 'import') await workspace.current?.remarker.catchUp()
})

// A cancelled job fails its command, which then tidies up as after any failure.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void workspace.jobs.cancelAll())
// A reader such as `head` may close the pipe early, which is not an error.
process.stdout.on('error', () => undefined)

try {
  await program.parseAsync(process.argv, { from: 'node' })
} catch (error) {
  const { code, message } = toFailure(error)
  warn(
    code === 'needs-consent'
      ? `${message} On the command line, add --allow-server and that address.`
      : message,
  )
  process.exitCode = code === 'cancelled' ? 130 : 1
} finally {
  await workspace.close()
}
