/** Commands that bring a corpus in, count it and write it out. */
import { InvalidArgumentError, Option } from '@commander-js/extra-typings'
import { split } from '../../../../shared/corpus.ts'
import { describeProblem, RelataError } from '../../../../shared/errors.ts'
import { neo4jCommand } from '../../../../shared/exports.ts'
import { getLanguageName, languageTag } from '../../../../shared/languages.ts'
import { columnRoles, silence } from '../../../../shared/mapping.ts'
import { plural } from '../../../../shared/text.ts'
import { columnMapping, type ColumnMapping, type ImportRequest } from '../../../../shared/views/corpus.ts'
import { formats } from '../../../formats/catalogue.ts'
import { readMappingFile, writeMappingFile } from '../../../formats/records/mapping-file.ts'
import { refuseToOverwriteInput } from '../../../features/common/overwriting.ts'
import { analyse } from '../../../features/corpus/background-analysis.ts'
import { importFiles } from '../../../features/corpus/handlers/exchange.ts'
import { countDevelopmentDocuments, countStatedFacts, readStats } from '../../../store/corpus/stats.ts'
import { readSettings, writeSettings } from '../../../store/settings.ts'
import { hasDocuments } from '../../../store/status.ts'
import type { Store } from '../../../store/store.ts'
import {
  baseOption,
  encodingOption,
  outOption,
  projectArgument,
  repeatedOption,
  under,
  type Cli,
} from '../../options.ts'
import { paragraphs, table, warn, warnOfLosses, type Printable } from '../../output.ts'

const formatIds = (able: 'read' | 'write') =>
  formats
    .flatMap((format) => (format[able] ? [format.id] : []))
    .sort()
    .join(', ')

export function addCorpusCommands(cli: Cli): void {
  const { workspace, command, print } = under('Corpus', cli)
  function stats(more: object = {}): Printable {
    const { store } = workspace.session
    const developmentDocuments = countDevelopmentDocuments(store)
    const statedFacts = countStatedFacts(store)
    const counts = {
      ...readStats(store),
      ...(statedFacts > 0 && { statedFacts }),
      ...(developmentDocuments > 0 && { developmentDocuments }),
    }
    return {
      json: { ...counts, ...more },
      text: table(
        Object.entries<number>({ ...counts }).map(([name, count]) => [name, count.toLocaleString('en')]),
      ),
    }
  }

  async function saveFirstMapping(request: ImportRequest, path: string): Promise<void> {
    for (const input of request.paths) refuseToOverwriteInput(path, input)
    const { files } = await workspace.invoke('import.preview', request)
    const layout = files.find((file) => file.layout)?.layout
    if (!layout)
      throw new RelataError(
        'bad-input',
        'Only tables and records of any layout have a mapping; try --format records.',
      )
    writeMappingFile(path, layout.mapping)
  }

  command('import', 'add files or folders to a project, which is created if need be')
    .addArgument(projectArgument())
    .argument('<files...>', 'files, or folders of them')
    .option('--format <id>', `detected if left out; one of ${formatIds('read')}`)
    .addOption(new Option('--split <split>', 'put everything in one split').choices(split.options))
    .option('--annotator <name>', 'whose labels these are')
    .addOption(encodingOption())
    .option('--urls <file>', 'where each page came from, as lines of FILE<TAB>ADDRESS')
    .option(
      '--column <role=number>',
      'which column of a table, from 1, holds what, such as text=2 or id=none; may be repeated',
      addColumn,
    )
    .option('--mapping <file>', 'which field of records or tables has which role; worked out if left out')
    .option('--save-mapping <file>', "write the first file's mapping, to edit or to use again")
    .addOption(
      repeatedOption(
        '--feature <layer.feature>',
        'the feature of a WebAnno layer that holds its types or labels',
        String,
      ),
    )
    .addOption(
      new Option(
        '--silence <meaning>',
        'what the pairs of a document with mentions but no relation marked are; judged from the whole import if left out',
      ).choices(silence.options),
    )
    .option('--language <code>', "the language of a new project's text; detected if left out", parseLanguage)
    .option('--strict', 'refuse everything if any record is broken')
    .option('--no-analyse', 'leave raw text to be analysed later')
    .action(
      async (
        project,
        paths,
        {
          analyse: analyseNow,
          column: columns,
          feature: features,
          language,
          mapping: mappingFile,
          saveMapping,
          ...options
        },
      ) => {
        const mapping = mappingFile === undefined ? undefined : await readMappingFile(mappingFile)
        const request = { ...options, columns, mapping, features, paths }
        // It comes first, so that a file which is refused still gives a mapping to start from.
        if (saveMapping !== undefined) await saveFirstMapping(request, saveMapping)
        const imported = await workspace.openPrepared(project, (session) => {
          if (language !== undefined) setFirstLanguage(session.store, language)
          return importFiles(session, request)
        })
        const { problems, problemCount, notes } = imported
        for (const problem of problems) warn(describeProblem(problem))
        if (problemCount > problems.length) warn(`… and ${plural(problemCount - problems.length, 'other')}.`)
        if (problemCount > 0)
          warn(`Left out ${plural(problemCount, 'broken record')}; --strict refuses such files instead.`)
        for (const note of notes) warn(note)
        if (options.silence === undefined && imported.silence?.unannotated)
          warn(
            'If the documents without relations were checked and have none, import with --silence no-relation.',
          )
        if (options.silence === undefined && imported.silence?.scattered)
          warn('If nobody has checked the documents without relations, import with --silence unlabelled.')
        if (analyseNow) await analyse(workspace.session, 'raw')
        print(stats({ problems, problemCount, notes }))
      },
    )

  command('stats', 'count what a project holds')
    .addArgument(projectArgument())
    .action(async (project) => {
      await workspace.open(project)
      print(stats())
    })

  command('analyse', 'tag and parse the sentences that are still to be done')
    .addArgument(projectArgument())
    .action(async (project) => {
      await analyse(await workspace.open(project), 'all')
      print(stats())
    })

  command('language', "show or set the language of a project's text")
    .addArgument(projectArgument())
    .argument('[code]', 'such as en, de or zh; the text is then analysed again', parseLanguage)
    .action(async (project, code) => {
      const session = await workspace.open(project)
      if (code !== undefined) {
        const { keptDocuments } = await workspace.invoke('corpus.setLanguage', { language: code })
        if (keptDocuments > 0)
          warn(
            `The sentences of ${plural(keptDocuments, 'document')} stay as they were, since your work rests on them.`,
          )
        await analyse(session, 'raw')
        await session.remarker.run({ all: false })
      }
      const { language } = readSettings(session.store)
      print({ json: { language }, text: `${language} (${getLanguageName(language)})` })
    })

  command('export', 'write a project in another format, and say what that cannot hold')
    .addArgument(projectArgument())
    .requiredOption('--format <id>', `one of ${formatIds('write')}`)
    .addOption(outOption())
    .addOption(new Option('--split <split>', 'only that split, as runs use it').choices(split.options))
    .option('--labelled', 'only the labelled pairs')
    .addOption(baseOption())
    .action(async (project, { format, out, base, ...selection }) => {
      await workspace.open(project)
      if (base !== undefined) await workspace.invoke('project.configure', { baseAddress: base })
      const report = await workspace.invoke('export.run', { format, path: out, ...selection })
      warnOfLosses(report, format)
      print({
        json: report,
        text: paragraphs(
          [out, ...(report.companions ?? [])].map((path) => `Wrote ${path}.`).join('\n'),
          report.notes?.join('\n'),
          format === 'neo4j' && `To load it, stop Neo4j and run this in that folder:\n${neo4jCommand}`,
        ),
      })
    })

  command('parse', 'tag and parse a file, and write CoNLL-U')
    .argument('<file>', 'text, or any file that can be imported')
    .addOption(outOption())
    .option('--format <id>', "the file's format; detected if left out")
    .addOption(encodingOption())
    .action(async (file, options) => {
      const { warnings, ...counts } = await workspace.jobs.run(
        { kind: 'analyse', title: 'Parsing' },
        'parseFile',
        { file, ...options },
      )
      for (const warning of warnings) warn(warning)
      print({ json: counts, text: `Wrote ${plural(counts.sentences, 'sentence')} to ${options.out}.` })
    })
}

function parseLanguage(code: string): string {
  const language = languageTag.safeParse(code).data
  if (language === undefined)
    throw new InvalidArgumentError('It should be the code of a language, such as en, de or zh.')
  return language
}

function setFirstLanguage(store: Store, language: string): void {
  const own = readSettings(store).language
  if (language !== own && hasDocuments(store))
    throw new RelataError(
      'bad-input',
      `The project's text is in ${getLanguageName(own)}. Change its language with "relata language", or import into a new project.`,
    )
  store.transaction(() => writeSettings(store, { language }))
}

function addColumn(pair: string, columns: ColumnMapping | undefined): ColumnMapping {
  const [written = '', number] = pair.split('=')
  const role = columnRoles.find((each) => each.toLowerCase() === written.replace(/[_ -]/g, '').toLowerCase())
  const parsed = columnMapping.safeParse({ [role ?? written]: number === 'none' ? null : Number(number) - 1 })
  if (parsed.success) return { ...columns, ...parsed.data }
  const roles = columnRoles.map((each) => each.replace(/[A-Z]/, '_$&').toLowerCase())
  throw new InvalidArgumentError(
    `It should be ROLE=NUMBER or ROLE=none, with a role among ${roles.join(', ')}.`,
  )
}
