/** Commands on a project's trained runs. */
import { countUnanswered, warnOfUnanswered } from '../../../../shared/llm.ts'
import { plural } from '../../../../shared/text.ts'
import { scoreNames } from '../../../../shared/views/extraction.ts'
import { describeDuration, isOutside, shownScores, getSystem } from '../../../../shared/views/scores.ts'
import { readMappingFile } from '../../../formats/records/mapping-file.ts'
import {
  baseOption,
  encodingOption,
  outOption,
  projectArgument,
  runOption,
  under,
  type Cli,
} from '../../options.ts'
import { table, warn, warnOfLosses } from '../../output.ts'
import { extractionCells, f1Cells } from '../evaluation/score-text.ts'
import { toRunJson } from './run-json.ts'

export function addRunCommands(cli: Cli): void {
  const { workspace, command, print } = under('Models', cli)
  command('runs', "list a project's runs")
    .addArgument(projectArgument())
    .action(async (project) => {
      await workspace.open(project)
      const runs = await workspace.invoke('runs.list', {})
      const rows = runs.map((run) => [
        String(run.id),
        isOutside(run) ? `${getSystem(run)} (outside)` : run.model,
        isOutside(run) ? '' : String(run.trainPairs),
        `${run.testPairs}${run.skippedTestPairs ? ` (${run.skippedTestPairs} skipped)` : ''}${run.unanswered ? ` (${countUnanswered(run.unanswered)} unanswered)` : ''}`,
        ...f1Cells(shownScores(run)),
        ...extractionCells(run),
      ])
      const unfinished = await workspace.invoke('runs.unfinished', {})
      const lines = unfinished.map(
        ({ id, model, seconds }) => `Unfinished: ${id}, ${model}, after ${describeDuration(seconds)}.`,
      )
      print({
        json: { runs: runs.map(toRunJson), unfinished },
        text: [
          rows.length > 0
            ? `${table(rows, ['Run', 'Model', 'Trained on', 'Tested on', 'Micro F1', 'Macro F1', scoreNames.entities, scoreNames.fromText])}\nMicro and macro F1 are given the entities.`
            : 'There is no run yet: train a model.',
          ...lines,
        ].join('\n'),
      })
    })

  command('predict', 'apply a run to a file or a folder, of any format that can be imported')
    .addArgument(projectArgument())
    .argument('<file>', 'the text or the pairs to predict: a file, or a folder of files')
    .addOption(runOption())
    .option('--format <id>', 'the format to write: any that export takes', 'answers')
    .addOption(outOption())
    .option('--from <id>', "the file's format; detected if left out")
    .addOption(encodingOption())
    .addOption(baseOption())
    .option('--mapping <file>', 'which field of its records has which role, as saved by an import')
    .action(async (project, file, { run, format, out, from, encoding, base, mapping }) => {
      await workspace.open(project)
      if (base !== undefined) await workspace.invoke('project.configure', { baseAddress: base })
      const report = await workspace.invoke('runs.predict', {
        runId: run,
        file,
        fileFormat: from,
        encoding,
        mapping: mapping === undefined ? undefined : await readMappingFile(mapping),
        format,
        path: out,
      })
      for (const problem of report.problems) warn(problem)
      if (report.unanswered) warn(warnOfUnanswered(report.unanswered))
      // A file of answers is meant to hold no text, so that is no loss to warn of.
      if (format !== 'answers') warnOfLosses(report, format)
      const facts = report.facts === undefined ? '' : ` They state ${plural(report.facts, 'fact')}.`
      print({
        json: report,
        text: `Wrote predictions for ${plural(report.pairs, 'pair')} to ${out}.${facts}`,
      })
    })

  command('onnx', 'write a trained network into a folder as ONNX, with its tokeniser and labels')
    .addArgument(projectArgument())
    .addOption(runOption())
    .addOption(outOption())
    .action(async (project, { run, out }) => {
      await workspace.open(project)
      const files = await workspace.invoke('runs.export', { runId: run, path: out })
      print({ json: { files }, text: files.join('\n') })
    })

  command('delete-run', 'delete a run permanently')
    .addArgument(projectArgument())
    .addOption(runOption())
    .action(async (project, { run }) => {
      await workspace.open(project)
      await workspace.invoke('runs.delete', { runId: run })
      print({ json: { deleted: run }, text: `Deleted run ${run}.` })
    })
}
